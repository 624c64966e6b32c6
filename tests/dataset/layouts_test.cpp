#include <set>

#include "anfe/dataset/dataset.hpp"
#include "anfe/dataset/draw.hpp"
#include "anfe/dataset/folds.hpp"
#include "anfe/dataset/manifest.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

using testing::ElementsAre;

class Layouts : public InFolder {
 protected:
  void touch(std::initializer_list<const char*> names) const {
    for (const char* name : names) write(name, "x");
  }

  /// "name label person split fold" for each sample.
  std::vector<std::string> list(const fs::path& source = "", const DatasetOptions& options = {}) {
    dataset = load_dataset({folder / source}, options);
    std::vector<std::string> lines;
    lines.reserve(dataset.samples.size());
    for (const Sample& s : dataset.samples) {
      lines.push_back(fmt::format("{} {} {} {} {}", fs::path(s.path).filename(), to_string(s.label), s.person,
                                  s.split, s.fold.value_or(-1)));
    }
    return lines;
  }

  Dataset dataset;
};

TEST_F(Layouts, ClassFoldersInAnyCaseWithPersons) {
  touch({"Women/kim/2019/a.jpg", "Women/lee/d.jpg", "M/b.PNG", "children/c.jpg"});
  EXPECT_THAT(list(), ElementsAre("b.PNG male   -1", "a.jpg female kim  -1", "d.jpg female lee  -1"));
  EXPECT_EQ(dataset.omitted.unknown_labels, 1U);
}

TEST_F(Layouts, ClassFoldersBelowSplits) {
  touch({"train/female/a.jpg", "test/male/b.jpg"});
  EXPECT_THAT(list("", {.split = "Test"}), ElementsAre("b.jpg male  test -1"));
  EXPECT_THAT(error_of([&] { list("", {.split = "val"}); }), HasSubstr("`split` test, `split` train"));
}

TEST_F(Layouts, AllAgeFacesTakesTheOriginalsOnly) {
  touch({"original images/07380A80.jpg", "original images/07381A02.jpg", "aglined faces/07380A80.jpg"});
  EXPECT_THAT(list(), ElementsAre("07380A80.jpg female   -1", "07381A02.jpg male   -1"));
  EXPECT_EQ(dataset.samples[0].columns.at("age_band"), "70+");
}

TEST_F(Layouts, LfwCountsConflictsAndMissingFiles) {
  touch({"A_B/A_B_0001.jpg", "C/C_0001.jpg", "D/D_0001.jpg"});
  write("female_names.txt", "A_B_0001\r\nD_0001.jpg\r\n");
  write("male_names.txt", "C_0001.jpg\nD_0001.jpg\nE_0001.jpg\n");
  EXPECT_THAT(list(), ElementsAre("A_B_0001.jpg female A_B  -1", "C_0001.jpg male C  -1"));
  EXPECT_EQ(dataset.omitted.conflicting_labels, 1U);
  EXPECT_EQ(dataset.omitted.missing_files, 1U);
  EXPECT_TRUE(dataset.samples[0].subject_in_centre);
}

TEST_F(Layouts, UtkFaceLeavesOutNamesThatLackAField) {
  touch({"20_1_2_20170104015722028.jpg.chip.jpg", "35_0_0_20170105172445389.jpg",
         "39_1_20170116174525125.jpg", "61_3_0_20170109150557335.jpg"});
  EXPECT_THAT(list(), ElementsAre(HasSubstr(" female"), HasSubstr(" male")));
  EXPECT_EQ(dataset.omitted.unknown_labels, 2U);
  EXPECT_THAT(group_columns(dataset.samples), ElementsAre("age_band", "group"));
}

TEST_F(Layouts, FairFaceHasTwoParts) {
  touch({"train/1.jpg", "val/1.jpg"});
  write("fairface_label_train.csv", "file,age,gender,race\ntrain/1.jpg,50-59,Male,Indian\n");
  write("fairface_label_val.csv", "file,age,gender,race\nval/1.jpg,more than 70,Female,White\n");
  EXPECT_THAT(list(), ElementsAre("1.jpg male  train -1", "1.jpg female  val -1"));
}

TEST_F(Layouts, AdienceHasFoldsAndUnknownLabels) {
  touch({"faces/7@N0/coarse_tilt_aligned_face.1.a.jpg", "faces/7@N0/coarse_tilt_aligned_face.2.a.jpg"});
  write("fold_3_data.txt",
        "user_id\toriginal_image\tface_id\tage\tgender\n7@N0\ta.jpg\t1\t(25, 32)\tf\n7@N0\ta.jpg\t2\t(0, "
        "2)\tu\n");
  EXPECT_THAT(list("", {.fold = 3}), ElementsAre("coarse_tilt_aligned_face.1.a.jpg female 7@N0/1  3"));
  EXPECT_EQ(dataset.omitted.unknown_labels, 1U);
}

TEST_F(Layouts, CelebAHasPersonsAndParts) {
  touch({"img_align_celeba/1.jpg", "img_align_celeba/2.jpg"});
  write("list_attr_celeba.txt", "2\r\nBald Male Young \r\n1.jpg  1 -1  1\r\n2.jpg -1  1 -1\r\n");
  write("identity_CelebA.txt", "1.jpg 80\n2.jpg 9\n");
  write("list_eval_partition.txt", "1.jpg 0\n2.jpg 2\n");
  EXPECT_THAT(list(), ElementsAre("1.jpg female 80 train -1", "2.jpg male 9 test -1"));
}

TEST_F(Layouts, AnUnknownLayoutListsTheKnownOnes) {
  EXPECT_THAT(error_of([&] { list(); }), HasSubstr("found no images"));
  touch({"holiday/a.jpg"});
  EXPECT_THAT(error_of([&] { list(); }), testing::AllOf(HasSubstr("unknown layout"), HasSubstr("FairFace")));
}

TEST_F(Layouts, AManifestReadsBackFromAnotherFolder) {
  touch({"female/=cmd/=1+1.jpg", "male/a,\"b\".jpg"});
  const auto original = list();
  must("mkdir -p deep/down; ln -s deep/down linked");
  write_manifest(folder / "linked/list.csv", dataset.samples);
  EXPECT_EQ(list("linked/list.csv"), original);
  EXPECT_EQ(list("deep/down/list.csv"), original);
}

TEST_F(Layouts, AManifestCountsWhatItCannotUse) {
  touch({"x/a.jpg", "b.jpg", "c.jpg"});
  write("m.csv",
        "File;Gender;Fold\nx\\a.jpg;F;1,0\nx/a.jpg;f;1\nb.jpg;m;\n./b.jpg;f;\nc.jpg;1;\ngone.jpg;m;\n");
  EXPECT_THAT(list("m.csv"), ElementsAre("a.jpg female   1"));
  const Omissions& omitted = dataset.omitted;
  EXPECT_THAT((std::vector{omitted.repeats, omitted.conflicting_labels, omitted.unknown_labels,
                           omitted.missing_files}),
              testing::Each(1U));
}

TEST(Folds, KeepPersonsTogetherAndClassesEven) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    std::vector<Sample> samples;
    for (int person = 0; person < 100; ++person) {
      samples.insert(samples.end(), 1 + (person + seed) % 3,
                     {.label = both_labels[person % 2], .person = std::to_string(person)});
    }
    const Rows rows = all_rows(samples.size());
    const std::vector<int> folds =
        assign_folds(samples, rows, find_units(samples, rows, DisjointSets(rows.size())), 5, seed);
    std::map<std::string, std::set<int>> of_person;
    PerLabel<std::array<int, 5>> counts;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      of_person[samples[i].person].insert(folds[i]);
      ++counts[samples[i].label][folds[i]];
    }
    for (const auto& entry : of_person) ASSERT_EQ(entry.second.size(), 1U);
    for (const Label label : both_labels)
      ASSERT_LE(std::ranges::max(counts[label]) - std::ranges::min(counts[label]), 1);
  }
}

}  // namespace
}  // namespace anfe::test
