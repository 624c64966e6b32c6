// No picture and no person is on both sides, in any command.
#include <numeric>
#include <opencv2/core.hpp>
#include <set>

#include "anfe/base/digest.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/model/overlap.hpp"
#include "compare_fixture.hpp"

namespace anfe::test {
namespace {

using testing::ElementsAre;

const std::string without_weights = " --detector none --embedder hog --no-cache";

class Leaks : public Compare {
 protected:
  /// `copies` gets the first ten training pictures of each class: smaller, and every other one mirrored.
  Leaks() {
    for (const char* label : {"female", "male"}) {
      for (int i = 1; i <= 10; ++i) {
        const fs::path name = fmt::format("{}/{:02}.jpg", label, i);
        cv::Mat copy = shrink_to(read_image(folder / "train" / name), 120);
        if (i % 2) cv::flip(copy, copy, 1);
        write("copies" / name, encode_jpeg(copy, 70));
      }
    }
  }

  /// The 30 images of `part`, with persons numbered from 1, three images each. Persons 3 and 8 are in both
  /// splits.
  void write_numbered(const std::string& part, const std::string& ending = "") const {
    std::string rows = "path,label,subject_id,split\n";
    for (int i = 0; i < 30; ++i) {
      rows += fmt::format("{0}/{1}/{2:02}.jpg,{1},{3}{4},{5}\n", part, i < 15 ? "female" : "male", i % 15 + 1,
                          i / 3 + 1, ending, i % 15 < 8 ? "a" : "b");
    }
    write(part + ".csv", rows);
  }

  void build(const std::string& arguments) const {
    must("anfe-build -o model.json " + arguments + without_weights);
  }

  /// `trained_on` of the results.
  Json evaluate(const std::string& arguments) const {
    must("anfe-eval -m model.json -o results.json --no-cache " + arguments);
    return json("results.json").at("trained_on");
  }

  /// Takes out of model.json what the first release did not write.
  void make_model_old() const {
    edit("model.json", [](Json& model) {
      Json& training = model["training"];
      for (const char* key : {"pictures", "faces_without_hash", "numberings"}) training.erase(key);
      training["persons"] = {short_digest("person 1")};
    });
  }
};

TEST_F(Leaks, CopiesOfTrainingPicturesAreLeftOutOfATest) {
  build("train");
  const Json seen = evaluate("test copies");
  EXPECT_EQ(seen["images"], 20);
  EXPECT_EQ(seen["copies_known"], true);
  EXPECT_EQ(compare("train --test test --test copies --recipe quick.json")["summary"][0]["images"], 30);
}

TEST_F(Leaks, HashesTravelThroughEmbeddingFolders) {
  must("anfe-embed train -o a" + without_weights + "; anfe-embed test copies -o b" + without_weights);
  build("a");
  EXPECT_EQ(evaluate("b")["images"], 20);
}

TEST_F(Leaks, AModelOrAFolderWithoutHashesOpensAndSaysSo) {
  must("anfe-embed test -o old" + without_weights + "; sed -i 's/,[^,]*$//' old/*.csv");
  build("train");
  EXPECT_THAT(must("anfe-eval old -m model.json").err, HasSubstr("have no hashes"));
  EXPECT_EQ(evaluate("old")["copies_known"], false);
  make_model_old();
  EXPECT_THAT(must("anfe-eval test -m model.json --no-cache").out, HasSubstr("have no hashes"));
}

TEST_F(Leaks, CopiesShareADrawnFold) {
  const Json results = compare("train copies --recipe quick.json");
  std::set<std::pair<std::string, int>> places;
  for (const Json& image : results["images"]) {
    const std::string path = image["path"];
    places.emplace(path.substr(path.find('/')), image["fold"]);
  }
  EXPECT_EQ(places.size(), 30);
}

/// Labels that only memory can get right: they alternate among one class's pictures.
std::string arbitrary_labels(const std::string& part, bool with_folds) {
  std::string rows;
  for (int i = 0; i < 20; ++i) {
    rows += fmt::format("{}/{}/{:02}.jpg,{},{}\n", part, i < 10 ? "female" : "male", i % 10 + 1,
                        i / 2 % 2 ? "f" : "m",
                        with_folds ? std::to_string((i + (part == "copies" && i < 10)) % 4) : "");
  }
  return rows;
}

TEST_F(Leaks, CopiesShareAnInnerFold) {
  must("cp -r train same");
  write("m.csv", "path,label,fold\n" + arbitrary_labels("train", false) + arbitrary_labels("same", false));
  build("m.csv");
  EXPECT_LT(json("model.json")["hog"]["rules"]["whitened"]["all"]["held_out_accuracy"], 0.7);
}

TEST_F(Leaks, TheDatasetsOwnFoldTrainsWithoutCopiesOfWhatItTests) {
  write("m.csv", "path,label,fold\n" + arbitrary_labels("train", true) + arbitrary_labels("copies", true));
  const Json with_copy = scores_of(compare("m.csv --recipe quick.json"));
  EXPECT_EQ(json("results.json")["settings"]["folds_from"], "dataset");
  must("sed -i 's|copies/female/02.jpg,m|copies/female/02.jpg,f|' m.csv");
  EXPECT_EQ(scores_of(compare("m.csv --recipe quick.json"))["train/female/02.jpg"],
            with_copy["train/female/02.jpg"]);
}

TEST_F(Leaks, OwnFoldsAreNotReplacedInSilence) {
  write("m.csv", "path,label,fold\n" + arbitrary_labels("train", true) + "test/male/01.jpg,m,\n");
  EXPECT_THAT(must("anfe-compare m.csv --recipe quick.json --no-cache").err,
              HasSubstr("drawing 5 new folds"));
}

TEST_F(Leaks, ANameIsOnePersonInAnyDatasetAndSpelling) {
  write("a.csv", "path,label,person\ncopies/male/01.jpg,m,Al_Lee\n");
  write("b.csv", "path,label,person\ncopies/male/02.jpg,m,al lee\n");
  build("test a.csv");
  EXPECT_EQ(evaluate("train b.csv")["further_images_of_persons"], 1);
  edit("model.json", [](Json& model) { model["training"]["persons"] = {short_digest("person Al_Lee")}; });
  EXPECT_EQ(evaluate("train a.csv")["persons"], 1) << "as the first release recorded it";
}

TEST_F(Leaks, ANumberIsOnePersonWithinADatasetAndUnclearBetweenTwo) {
  write_numbered("train");
  write_numbered("test", ".0");
  build("train.csv --split a");
  EXPECT_EQ(evaluate("train.csv --split b")["further_images_of_persons"], 2);
  expect_failure("anfe-eval test.csv -m model.json --no-cache", 2, "--person-numbers");
  EXPECT_EQ(evaluate("test.csv --person-numbers separate")["further_images_of_persons"], 0);
  EXPECT_EQ(evaluate("test.csv --person-numbers shared")["further_images_of_persons"], 18);
  make_model_old();
  expect_failure("anfe-eval test.csv -m model.json --no-cache", 2, "--person-numbers");

  expect_failure("anfe-compare train.csv --test test.csv --recipe quick.json --no-cache", 2,
                 "--person-numbers");
  EXPECT_EQ(
      compare(
          "train.csv --test test.csv --recipe quick.json --person-numbers separate")["summary"][0]["images"],
      30);

  must("anfe-embed train.csv -o a" + without_weights + "; anfe-embed test.csv -o b" + without_weights);
  expect_failure("anfe-build a b -o both.json", 2, "--person-numbers");
}

TEST_F(Leaks, AFolderOfManyIsNoPersonOfTheModels) {
  must("for d in train/* test/*; do mkdir $d/batch1; mv $d/*.jpg $d/batch1; done");
  build("train");
  EXPECT_EQ(evaluate("test")["further_images_of_persons"], 0);
}

TEST_F(Leaks, RowsThatWereSetAsideAreNotTrainedOn) {
  write("aside.csv", "path,label,reason\ntest/male/01.jpg,male,minor\n");
  build("train aside.csv");
  EXPECT_EQ(json("model.json")["training"]["male"], 15);
  must("anfe-embed train aside.csv -o vectors" + without_weights);
  EXPECT_THAT(must("anfe-build vectors -o model.json").err, HasSubstr("left out 1 row set aside"));
}

TEST(TrainingRecord, TakesDigestsFromElsewhereAndLeavesOutTheirCopies) {
  PictureHash picture;
  std::iota(picture.cells.begin(), picture.cells.end(), 0);
  TrainingRecord record{.faces = {1, 1}, .images = {"c"}};
  record.merge({.images = {"a", "c"}, .faces_without_hash = 2});
  EXPECT_THAT(record.images, ElementsAre("a", "c"));

  const std::vector<anfe::Outcome> outcomes = {{.digest = "x", .picture = picture},
                                               {.digest = "a", .picture = picture},
                                               {.digest = "b"},
                                               {.digest = "c"}};
  const Overlap overlap = find_overlap(record, std::vector<Sample>(4), outcomes, {});
  EXPECT_THAT(overlap.left_out, ElementsAre(LeftOut::trained_on_image, LeftOut::trained_on_image, LeftOut::no,
                                            LeftOut::trained_on_image));
  EXPECT_FALSE(overlap.counts.copies_known);
}

}  // namespace
}  // namespace anfe::test
