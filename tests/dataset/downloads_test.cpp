// Datasets in the forms in which people download or save them.
#include "anfe/dataset/age.hpp"
#include "anfe/dataset/class_names.hpp"
#include "anfe/dataset/column_choice.hpp"
#include "anfe/dataset/manifest.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;

class Downloads : public InFolder {
 protected:
  void touch(std::initializer_list<std::string> names) const {
    for (const std::string& name : names) write(name, name);
  }

  /// "label/split/person" for each sample, in the order of their paths.
  std::vector<std::string> list(const fs::path& source, const DatasetOptions& options = {}) {
    samples = load_dataset({folder / source}, options).samples;
    std::vector<std::string> lines;
    lines.reserve(samples.size());
    for (const Sample& s : samples)
      lines.push_back(fmt::format("{}/{}/{}", to_string(s.label), s.split, s.person));
    return lines;
  }

  std::vector<std::string> cells(const std::string& column) const {
    std::vector<std::string> values;
    values.reserve(samples.size());
    for (const Sample& sample : samples) values.push_back(sample.cell(column));
    return values;
  }

  std::string refusal(const fs::path& source, const DatasetOptions& options = {}) {
    return error_of([&] { list(source, options); });
  }

  const DatasetOptions zero_is_female{.labels = {{"0", Label::female}, {"1", Label::male}}};
  std::vector<Sample> samples;
};

TEST_F(Downloads, AClassIsKnownByAWholeWord) {
  const std::pair<std::string, std::string> names[] = {{"Female Faces", "Male Faces"},
                                                       {"0_female", "1_male"},
                                                       {"FemaleImages", "MaleImages"},
                                                       {"asian-women", "asian-men"},
                                                       {"female portraits", "male pix"},
                                                       {"gender_F", "gender_M"},
                                                       {"FeMale", "Male"},
                                                       {"female1", "male1"}};
  int count = 0;
  for (const auto& [female, male] : names) {
    const std::string source = std::to_string(++count);
    touch({fmt::format("{}/{}/1.jpg", source, female), fmt::format("{}/{}/2.jpg", source, male)});
    EXPECT_THAT(list(source), testing::UnorderedElementsAre("female//", "male//")) << female;
    for (const Sample& sample : samples)
      EXPECT_EQ(sample.label == Label::female, sample.path.ends_with("1.jpg"));
  }
}

TEST_F(Downloads, AClassWordInAnotherNameIsNoClass) {
  touch({"persons/Man Ray/1.jpg", "persons/John_F_Kennedy/2.jpg", "persons/Wonder Woman/3.jpg",
         "persons/Anna_M/4.jpg", "persons/Ada/5.jpg", "persons/Ben/6.jpg"});
  touch({"inside/human/1.jpg", "inside/German/2.jpg", "negated/not_male/1.jpg", "negated/not_female/2.jpg"});
  for (const char* letter : {"A", "B", "C", "F", "M"}) touch({fmt::format("alphabet/{}/1.jpg", letter)});
  touch({"deep/2020/trip/men/1.jpg", "deep/2021/2.jpg"});
  for (const char* source : {"persons", "inside", "negated", "alphabet", "deep"})
    EXPECT_THAT(refusal(source), AllOf(HasSubstr("unknown layout"), HasSubstr("`labels`"))) << source;

  touch({"a/male_dataset/female/1.jpg", "a/male_dataset/male/2.jpg", "b/men-women/men/1.jpg",
         "b/men-women/women/2.jpg"});
  EXPECT_THAT(list("a"), ElementsAre("female//", "male//"));
  EXPECT_THAT(list("b"), ElementsAre("male//", "female//"));
}

TEST_F(Downloads, AClassFoldersNameMayGiveTheSplitOrThePerson) {
  touch({"a/test_male/1.jpg", "a/train_female/2.jpg", "a/train_male/3.jpg"});
  EXPECT_THAT(list("a"), ElementsAre("male/test/", "female/train/", "male/train/"));
  touch({"b/ada_female/1.jpg", "b/bea_female/2.jpg", "b/cy_male/3.jpg", "b/dan_male/4.jpg"});
  EXPECT_THAT(list("b"), ElementsAre("female//ada", "female//bea", "male//cy", "male//dan"));
  touch({"c/old_men/1.jpg", "c/old_women/2.jpg", "c/young_men/3.jpg", "c/young_women/4.jpg"});
  EXPECT_THAT(list("c"), ElementsAre("male//", "female//", "male//", "female//"));
}

TEST_F(Downloads, WrappersAreNoSplits) {
  touch({"a/archive/Dataset/Test/Male/1.jpg", "a/archive/Dataset/Train/images/Female/2.jpg",
         "a/docs/logo.png"});
  must("ln -s .. a/archive/up");
  EXPECT_THAT(list("a"), ElementsAre("male/Test/", "female/Train/"));
  EXPECT_THAT(must("anfe-dataset stats a").err, HasSubstr("passed over 1 image in docs"));
  touch({"b/x/x/f/1.jpg", "b/x/x/m/test/2.jpg", "c/x/north/f/1.jpg", "c/x/south/m/2.jpg"});
  EXPECT_THAT(list("b"), ElementsAre("female//", "male/test/"));
  EXPECT_THAT(list("c"), ElementsAre("female/north/", "male/south/"));
}

TEST_F(Downloads, LabelFilesAreFoundInsideWrappers) {
  touch({"a/x/y/1.jpg", "a/preview.png", "a/code/run.py", "a/__MACOSX/x/1.jpg"});
  write("a/x/y/manifest.csv", "path,label\n1.jpg,f\n");
  EXPECT_THAT(list("a"), ElementsAre("female//"));
  touch({"b/archive/lfw-deepfunneled/lfw-deepfunneled/A_B/A_B_0001.jpg"});
  write("b/archive/female_names.txt", "A_B_0001.jpg\n");
  write("b/archive/male_names.txt", "");
  EXPECT_THAT(list("b"), ElementsAre("female//A_B"));
}

TEST_F(Downloads, WhatIsStillPackedIsNamed) {
  write("a/faces.zip", "PK\x03\x04");
  EXPECT_THAT(refusal("a"), HasSubstr("faces.zip is an archive; unpack it"));
  write("b/data/train.parquet", "PAR1\x15");
  EXPECT_THAT(refusal("b"), HasSubstr("Parquet"));
}

TEST_F(Downloads, MetadataGivesLabelsAndItsFoldersTheSplits) {
  touch({"a/data/test/1.jpg", "a/data/train/2.jpg", "b/test/1.jpg", "b/train/2.jpg"});
  write("a/data/test/metadata.csv", "file_name,gender\n1.jpg,female\n");
  write("a/data/train/metadata.jsonl",
        "\xEF\xBB\xBF{\"label\": \"male\", \"file_name\": \"2.jpg\", \"person\": 7}\r\n\n");
  EXPECT_THAT(list("a"), ElementsAre("female/test/", "male/train/7"));
  write("b/metadata.jsonl",
        "{\"file_name\": \"test/1.jpg\", \"label\": 0}\n{\"file_name\": \"train/2.jpg\", \"label\": 1}");
  EXPECT_THAT(refusal("b"), HasSubstr("`labels`"));
  EXPECT_THAT(list("b", zero_is_female), ElementsAre("female/test/", "male/train/"));
  write("b/metadata.jsonl", "{\"file_name\": \"test/1.jpg\"}\n{\"file_name\"");
  EXPECT_THAT(refusal("b"), HasSubstr("record 2"));
}

TEST_F(Downloads, MetadataAndClassFoldersFillEachOthersBlanks) {
  touch({"f/ada/1.jpg", "f/bea/2.jpg", "m/3.jpg"});
  write("metadata.csv", "file_name,text,subject\nm/3.jpg,A photo,Cy\n");
  EXPECT_THAT(list(""), ElementsAre("female//ada", "female//bea", "male//Cy"));
  write("metadata.csv", "file_name,gender\nf/ada/1.jpg,male\n");
  EXPECT_THAT(list(""), ElementsAre("male//ada"));
  write("metadata.csv", "camera,gender,gender\nNikon,,\n");
  EXPECT_THAT(list(""), ElementsAre("female//ada", "female//bea", "male//"));
}

TEST_F(Downloads, CelebAComesAsCsvAndInHighQuality) {
  touch({"a/img_align_celeba/img_align_celeba/1.jpg", "a/img_align_celeba/img_align_celeba/2.jpg"});
  write("a/list_attr_celeba.csv", "image_id,Bald,Male\n1.jpg,1,-1\n2.jpg,-1,1\n");
  write("a/list_eval_partition.csv", ",image_id,partition\n0,1.jpg,0\n1,2.jpg,1.0\n");
  EXPECT_THAT(list("a"), ElementsAre("female/train/", "male/val/"));
  write("a/list_attr_celeba.csv", "Male,Bald,image_id\n-1,1,1.jpg\n1,-1,2.jpg\n");
  EXPECT_THAT(list("a"), ElementsAre("female/train/", "male/val/"));
  write("a/list_attr_celeba.csv", "image_id,Bald,Male,Young\n1.jpg,1,-1,\n2.jpg,-1,1,\n");
  EXPECT_THAT(refusal("a"), HasSubstr("every attribute")) << "Bald must not take the place of Male";

  touch({"b/CelebA-HQ-img/0.jpg", "b/CelebA-HQ-img/1.jpg"});
  write("b/CelebAMask-HQ-attribute-anno.txt", "2\nBald Male Young\n0.jpg  1 -1 1\n1.jpg  -1 1 -1\n");
  write("b/list_eval_partition.txt", "0.jpg 1\n000007.jpg 2\n000009.jpg 0\n");
  write("b/identity_CelebA.txt", "000007.jpg 70\n000009.jpg 90\n");
  EXPECT_THAT(list("b"), ElementsAre("female//", "male//"));
  write("b/CelebA-HQ-to-CelebA-mapping.txt",
        "idx orig_idx orig_file\n0   6   000007.jpg\n1   8   000009.jpg\n");
  EXPECT_THAT(list("b"), ElementsAre("female/test/70", "male/train/90"));
}

TEST_F(Downloads, AgeDbAndAfadGiveTheAgeAndThePerson) {
  touch({"a/AgeDB/0_MariaCallas_35_f.jpg", "a/AgeDB/1_MichaelJ.Fox_9_m.jpg"});
  EXPECT_THAT(list("a"), ElementsAre("female//MariaCallas", "male//MichaelJ.Fox"));
  EXPECT_THAT(cells("age"), ElementsAre("35", "9"));
  touch({"b/AFAD-Full/15/111/638660-0.jpg", "b/AFAD-Full/30/112/12-1.jpg"});
  EXPECT_THAT(list("b", zero_is_female), ElementsAre("male//638660", "female//12"));
  EXPECT_THAT(find_minors(samples, date_today()), ElementsAre("age 15", ""));
}

TEST_F(Downloads, UtkFaceHasStrayTextAfterSomeDatesAndKeepsItsOwnNumbers) {
  touch({"part1/24_0_1_20170116220224657 .jpg.chip.jpg", "part1/55_1_0_20170116232725357jpg.chip.jpg"});
  EXPECT_THAT(list("", zero_is_female), ElementsAre("male//", "female//"));
}

TEST_F(Downloads, AllAgeFacesHasItsOfficialSplit) {
  touch({"AAF/original images/00001A20.jpg", "AAF/original images/09000A30.jpg",
         "AAF/aglined faces/00001A20.jpg"});
  write("AAF/image sets/train.txt", "00001A20.jpg 0\r\n");
  write("AAF/image sets/val.txt", "09000A30 1\r\n");
  EXPECT_THAT(list(""), ElementsAre("female/train/", "male/val/"));
}

TEST_F(Downloads, AgeBandsHaveOneSpelling) {
  std::string adience = "user_id\toriginal_image\tface_id\tage\tgender\n";
  int face = 0;
  for (const char* age : {"(25, 32)", "(27, 32)", "(38, 48)", "29", "35", "None", "(8, 23)"}) {
    adience += fmt::format("u\ta.jpg\t{}\t{}\tf\n", ++face, age);
    touch({fmt::format("a/aligned/u/landmark_aligned_face.{}.a.jpg", face)});
  }
  write("a/fold_0_data.txt", adience);
  list("a");
  EXPECT_THAT(cells("age_band"),
              ElementsAre("(25, 32)", "(25, 32)", "(38, 43)", "(25, 32)", "", "", "(15, 20)"));
  EXPECT_THAT(cells("age"), ElementsAre("", "", "", "29", "35", "", ""));

  std::string fairface = "file,age,gender,race\n";
  face = 0;
  for (const char* age : {"Oct-19", "03-Sep", "9-Mar", "10/1/2019", "20-29", "more than 70"}) {
    fairface += fmt::format("val/{}.jpg,{},Male,White\n", ++face, age);
    touch({fmt::format("b/val/{}.jpg", face)});
  }
  write("b/fairface_label_val.csv", fairface);
  list("b");
  EXPECT_THAT(cells("age_band"), ElementsAre("10-19", "3-9", "3-9", "10-19", "20-29", "70+"));
}

TEST_F(Downloads, NumbersAreClassesOnlyIfTheUserSaysWhich) {
  touch({"a/train/0/1.jpg", "a/train/1/2.jpg", "1.jpg", "2.jpg"});
  EXPECT_THAT(refusal("a"), HasSubstr("if its folders 0, 1 are classes, give `labels`"));
  EXPECT_THAT(list("a", zero_is_female), ElementsAre("female/train/", "male/train/"));
  write("m.csv", "path,gender\n1.jpg,0.0\n2.jpg,1\n");
  EXPECT_THAT(refusal("m.csv"), AllOf(HasSubstr("'0.0', '1' are neither"), HasSubstr("`labels`")));
  EXPECT_THAT(list("m.csv", zero_is_female), ElementsAre("female//", "male//"));
  expect_failure("anfe-build a/train/0 m.csv -o model.json --labels 0=female,1=male", 1, "unknown layout");
  expect_failure("mkdir b; mv a/train/0 b/f; anfe-build b m.csv -o model.json -q", 1, "--labels");

  write_manifest(folder / "again.csv", load_dataset({folder / "m.csv"}, {.keep_unlabelled = true}).samples);
  EXPECT_THAT(list("again.csv", zero_is_female), ElementsAre("female//", "male//"));
  EXPECT_THAT(cells("label_before"), ElementsAre("", ""));
}

TEST_F(Downloads, TheUsersClassNamesComeFirst) {
  touch({"1.jpg", "2.jpg"});
  write("m.csv", "path,sex\n1.jpg,M\n2.jpg,H\n");
  EXPECT_THAT(list("m.csv", {.labels = parse_class_names({"m=female", "h = Male"})}),
              ElementsAre("female//", "male//"));
  write("m.csv", "path,sex\n1.jpg,-1\n2.jpg,1\n");
  EXPECT_THAT(must("anfe-dataset stats --labels -1=female,1=male m.csv").err, HasSubstr("1 female, 1 male"));
  for (const char* wrong : {"0", "0=1", "=male", "0=female,0.0=male"})
    expect_failure(fmt::format("anfe-dataset stats m.csv --labels {}", wrong), 2, "--labels");
}

TEST_F(Downloads, TheContentDecidesAmongColumns) {
  touch({"1.jpg", "2.jpg"});
  write("m.csv", "Unnamed: 0,img_name,label,gender\n0,1.jpg,1,female\n1,2.jpg,0,male\n");
  EXPECT_THAT(list("m.csv", zero_is_female), ElementsAre("female//", "male//"));
  EXPECT_THAT(group_columns(samples), ElementsAre());
  write_manifest(folder / "again.csv", samples);
  EXPECT_EQ(read("again.csv"), "path,label,source_label\n1.jpg,female,1\n2.jpg,male,0\n");

  for (const char* unclear : {"path,gender,sex\n1.jpg,f,m\n", "path,label,sex\n1.jpg,0,1\n",
                              "img,mask,sex\n1.jpg,2.jpg,f\n", "path,y\n1.jpg,f\n", "x,y\n1.jpg,f\n"}) {
    write("m.csv", unclear);
    EXPECT_THAT(refusal("m.csv", zero_is_female), HasSubstr("`columns`")) << unclear;
  }
}

TEST_F(Downloads, ChosenColumnsAreWrittenUnderTheUsualNames) {
  touch({"1.jpg"});
  write("m.csv", "Title\nImg;path;Y;label;Who;person;Years\n1.jpg;old.jpg;f;male;Ada;Ben;9\n");
  const DatasetOptions chosen{.columns =
                                  parse_column_choice({"path=img", "label=y", "person=WHO", "age=years"})};
  EXPECT_THAT(list("m.csv", chosen), ElementsAre("female//Ada"));
  write_manifest(folder / "again.csv", samples);
  EXPECT_THAT(list("again.csv"), ElementsAre("female//Ada"));
  EXPECT_THAT(cells("age"), ElementsAre("9"));
  EXPECT_THAT(group_columns(samples), ElementsAre());
}

TEST_F(Downloads, AChosenColumnMustBeInOneOfTheDatasets) {
  touch({"1.jpg", "2.jpg", "folders/m/3.jpg"});
  write("own.csv", "img,y\n1.jpg,f\n");
  write("usual.csv", "path,label\n2.jpg,m\n");
  must("anfe-dataset stats own.csv usual.csv folders --columns path=img,label=y");
  expect_failure("anfe-dataset stats usual.csv folders --columns label=lable", 2,
                 "the columns are path, label");
  expect_failure("anfe-dataset stats folders --columns label=y", 2, "--columns");
  expect_failure("anfe-dataset stats own.csv --columns lable=y", 2, "choose from path, label");
}

TEST_F(Downloads, BareNamesAreLookedForInTheImageFolder) {
  touch({"images/1.jpg", "train/2.jpg", "test/2.jpg"});
  write("labels.csv", "path,label\n1.jpg,f\n");
  EXPECT_THAT(list("labels.csv"), ElementsAre("female//"));
  write("test.csv", "path,label\n2.jpg,f\n");
  list("test.csv");
  EXPECT_EQ(samples.at(0).path, folder / "test/2.jpg");
  write("val.csv", "path,label\n2.jpg,f\n");
  EXPECT_THAT(refusal("val.csv"), HasSubstr("1 missing file"));
}

TEST_F(Downloads, ComposedAndDecomposedNamesAreOne) {
  const std::string composed = "\xC3\xA9", decomposed = "e\xCC\x81";
  touch({composed + "/" + decomposed + ".jpg", composed + ".jpg"});
  write("m.csv",
        fmt::format("path,label,person\n{1}/{0}.jpg,f,Zo{0}\n{1}.jpg,f,Zo{1}\n", composed, decomposed));
  EXPECT_THAT(must("anfe-dataset stats m.csv").err, HasSubstr("2 female, 0 male; 1 person"));
}

}  // namespace
}  // namespace anfe::test
