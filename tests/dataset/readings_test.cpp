// What a dataset's folders and columns are taken to mean.
#include "anfe/dataset/age.hpp"
#include "anfe/dataset/manifest.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/dataset/stats.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;

class Readings : public InFolder {
 protected:
  void touch(std::initializer_list<const char*> names) const {
    for (const char* name : names) write(name, name);
  }

  Dataset load(std::vector<fs::path> sources, const DatasetOptions& options = {}) const {
    for (fs::path& source : sources) source = folder / source;
    return load_dataset(sources, options);
  }

  /// A field of each sample, in the order of their paths.
  template <typename Value>
  std::vector<Value> each(Value Sample::* field, const fs::path& source) const {
    std::vector<Value> values;
    for (const Sample& sample : load({source}).samples) values.push_back(sample.*field);
    return values;
  }

  std::string told_of(const std::string& source) const { return must("anfe-dataset stats " + source).err; }
};

TEST_F(Readings, ANameUnderBothClassesOrAloneUnderOneIsNoPerson) {
  touch({"both/f/young/1.jpg", "both/f/old/2.jpg", "both/m/Young/3.jpg", "both/m/old/4.jpg"});
  touch({"alone/f/a/1.jpg", "alone/f/a/2.jpg", "alone/m/b/3.jpg", "alone/m/4.jpg"});
  touch({"left/f/young/1.jpg", "left/f/old/2.jpg", "left/m/young/3.jpg", "left/m/adult/4.jpg"});
  touch({"heaps/f/batch1/1.jpg", "heaps/f/batch2/2.jpg", "heaps/m/batch_3/3.jpg", "heaps/m/batch_4/4.jpg"});
  touch({"splits/train/f/a/1.jpg", "splits/test/f/b/2.jpg", "splits/train/m/c/3.jpg"});
  for (const char* source : {"both", "alone", "left", "heaps", "splits/"})
    EXPECT_THAT(each(&Sample::person, source), Each("")) << source;
  EXPECT_THAT(told_of("alone"),
              HasSubstr("class folders: 2 female, 2 male; no persons; not taken for persons: a, b"));
}

TEST_F(Readings, PersonsAreFoundBelowOtherFoldersAndAloneInASplit) {
  touch({"a/f/images/ann/1.jpg", "a/f/images/bea/x/2.jpg", "a/m/web/cy/3.jpg", "a/m/web/dan/4.jpg"});
  EXPECT_THAT(each(&Sample::person, "a"), ElementsAre("ann", "bea", "cy", "dan"));
  EXPECT_THAT(told_of("a"), HasSubstr("4 persons from the folders' names"));
  touch({"b/test/f/ann/1.jpg", "b/train/f/ann/2.jpg", "b/train/f/bea/3.jpg"});
  EXPECT_THAT(each(&Sample::person, "b"), ElementsAre("ann", "ann", "bea"));
}

TEST_F(Readings, SplitNamesAreSplitsWhereverTheyStand) {
  touch({"a/female/Test/1.jpg", "a/female/train/ann/2.jpg", "a/female/train/bea/3.jpg",
         "a/male/val_set/4.jpg"});
  EXPECT_THAT(each(&Sample::split, "a"), ElementsAre("Test", "train", "train", "val_set"));
  EXPECT_THAT(each(&Sample::person, "a"), ElementsAre("", "ann", "bea", ""));
  touch({"b/test/20_1_2_20170104015722028.jpg", "b/train/35_0_0_20170105172445389.jpg"});
  EXPECT_THAT(each(&Sample::split, "b"), ElementsAre("test", "train"));
}

TEST_F(Readings, WhatIsPassedOverIsNamed) {
  touch({"utk/young/20_1_2_20170104015722028.jpg", "utk/old/75_0_0_20170105172445389.jpg"});
  EXPECT_THAT(told_of("utk"), AllOf(HasSubstr("read as UTKFace"), HasSubstr("1 female, 1 male"),
                                    HasSubstr("not taken for classes or persons: old, young")));
  touch({"parts/train/f/1.jpg", "parts/val/2.jpg", "parts/val/3.jpg"});
  EXPECT_THAT(told_of("parts"), HasSubstr("passed over 2 images in val"));
  touch({"listed/1.jpg", "listed/new/2.jpg"});
  write("listed/manifest.csv", "path,sex\n1.jpg,f\ngone.jpg,m\n");
  EXPECT_THAT(told_of("./listed/"), AllOf(HasSubstr("by the column sex: 1 female, 0 male"),
                                          HasSubstr("passed over 1 image in new")));
}

TEST_F(Readings, ClassFoldersDecideTheLabelAndFileNamesTheAge) {
  touch({"f/9_0_2_20170104015722028.jpg", "kids/1.jpg"});
  EXPECT_THAT(find_minors(load({""}).samples, date_today()), ElementsAre("age 9"));
  EXPECT_THAT(told_of("."), AllOf(HasSubstr("1 female, 0 male"), HasSubstr("not taken for classes: kids"),
                                  HasSubstr("1 file name with the other label")));
}

TEST_F(Readings, ABenchmarksFaceCountsOnceAmongItsVersions) {
  touch({"a/AAF/aglined faces/00001A20.jpg", "a/AAF/original images/00001A20.jpg"});
  touch({"b/crops/00001A20.png", "b/originals/00001A20.jpg"});
  touch({"c/crops/f/00001A20.jpg", "c/originals/f/00001A20.jpg"});
  for (const char* source : {"a", "b", "c"}) {
    EXPECT_THAT(each(&Sample::path, source), ElementsAre(HasSubstr("/original"))) << source;
    EXPECT_THAT(told_of(source), HasSubstr("passed over 1 image in")) << source;
  }
}

TEST_F(Readings, CelebAsColumnsGoByTheirHeader) {
  touch({"img_align_celeba/1.jpg", "img_align_celeba/2.jpg", "img_align_celeba/3.jpg"});
  for (const char* text : {"image_id,Bald,Male,Mouth\n1.jpg,1,-1,1\n2.jpg,-1,1,-1\n3.jpg,,1,1\n",
                           ",image_id,Male,Mouth\n0,1.jpg,0,1\n1,2.jpg,1,0\n",
                           "\"image_id\";\"Male\";\"Mouth\"\n\"1.jpg\";-1;1\n\"2.jpg\";1;-1\n"}) {
    write("list_attr_celeba.txt", text);
    EXPECT_THAT(each(&Sample::label, ""), ElementsAre(Label::female, Label::male)) << text;
  }
}

TEST_F(Readings, RowsWithAReasonAreLeftOutAndNaIsAValueOnlyInTheUsersColumns) {
  touch({"1.jpg", "2.jpg", "3.jpg"});
  write("m.csv",
        "path,label,reason,region,person\n1.jpg,f,NA,NA,NA\n2.jpg,f,minor,EU,\n3.jpg,m,,None,unknown\n");
  const Dataset dataset = load({"m.csv"});
  EXPECT_EQ(dataset.omitted.set_aside, 1);
  write_manifest(folder / "again.csv", dataset.samples);
  EXPECT_EQ(read("again.csv"), "path,label,region\n1.jpg,female,NA\n3.jpg,male,None\n");

  write("all.csv", "path,label\n2.jpg,f\n3.jpg,m\n");
  EXPECT_EQ(load({"all.csv", "m.csv"}).omitted.set_aside, 1)
      << "a second listing does not bring a minor back";
}

TEST(PersonNumber, HasOneSpelling) {
  for (const char* text : {"7", "7.0", "007", "7,00"}) EXPECT_EQ(person_number(text), "7") << text;
  EXPECT_EQ(person_number("0.0"), "0");
  EXPECT_EQ(person_number("Subject_07"), person_number("subject 7"));
  EXPECT_NE(person_number("12345678901234567891"), person_number("12345678901234567892"));
  for (const char* text : {"", "Ann", "7.5", "7@N0/1", "Kim Min-Ji (1992)", "50 Cent"})
    EXPECT_EQ(person_number(text), std::nullopt) << text;
}

class Numberings : public Readings {
 protected:
  Numberings() {
    touch({"a1.jpg", "a2.jpg", "b1.jpg"});
    write("a.csv", "path,label,Subject ID,birth_date\na1.jpg,f,1,2999\na2.jpg,f,1.0,\n");
    write("b.csv", "path,label,person\nb1.jpg,f,1\n");
  }

  static std::size_t persons_in(const Dataset& dataset) { return count_samples(dataset.samples).persons; }
};

TEST_F(Numberings, TheSameNumberInTwoDatasetsNeedsTheOption) {
  EXPECT_EQ(persons_in(load({"a.csv"})), 1);
  EXPECT_THAT(told_of("a.csv"), HasSubstr("1 person from the column subject_id"));
  expect_failure("anfe-dataset stats a.csv b.csv", 2, "--person-numbers separate");
  EXPECT_EQ(persons_in(load({"a.csv", "b.csv"}, {.person_numbers = PersonNumbers::shared})), 1);
  const Dataset separate = load({"a.csv", "b.csv"}, {.person_numbers = PersonNumbers::separate});
  EXPECT_THAT(find_minors(separate.samples, date_today()), ElementsAre("born 2999", "born 2999", ""));
}

TEST_F(Numberings, TravelWithTheManifestsMadeFromADataset) {
  const auto samples = load({"a.csv", "b.csv"}, {.person_numbers = PersonNumbers::separate}).samples;
  write_manifest(folder / "out/first.csv", {samples[0]});
  write_manifest(folder / "out/rest.csv", {samples[1], samples[2]});
  EXPECT_EQ(persons_in(load({"out/first.csv", "out/rest.csv"})), 2);
  EXPECT_EQ(persons_in(load({"a.csv", "out/rest.csv"})), 2);
}

}  // namespace
}  // namespace anfe::test
