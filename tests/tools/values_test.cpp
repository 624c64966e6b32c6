// Which option a word on the command line goes to.
#include "support/faces.hpp"

namespace anfe::test {
namespace {

using Values = WithSample;

TEST_F(Values, AfterPredictionsAreAllScoredAndNoneIsADataset) {
  must("anfe-build train -o model.json --detector none --embedder hog --no-cache");
  for (const char* name : {"a", "b"})
    must(fmt::format("(echo path,prediction; ls test/*/*.jpg | sed s/$/,male/) > {}.csv", name));
  const std::string eval = "anfe-eval -m model.json --no-cache -o results.json ";
  must(eval + "test --predictions a.csv --predictions b.csv");
  const Json expected = json("results.json")["summary"];
  for (const char* words :
       {"test --predictions a.csv b.csv", "test --predictions=a.csv b.csv", "--predictions a.csv b.csv test",
        "--predictions a.csv b.csv -qj 1 test", "--predictions a.csv b.csv -- test",
        "--predictions a.csv b.csv --embedder hog test", "--predictions a.csv --predictions b.csv test"}) {
    must(eval + words);
    EXPECT_EQ(json("results.json")["summary"], expected) << words;
  }
  expect_failure(eval + "--predictions a.csv b.csv c.csv", 2,
                 "'b.csv' may belong to --predictions or to DATASET");
}

TEST_F(Values, AfterTestAreNeverTrainedOn) {
  write("quick.json", R"({"detectors": ["none"], "heads": [{"embedders": ["hog"], "classifier": "mean"}]})");
  must("mkdir -p more/{female,male}; for class in female male; do mv test/$class/1* more/$class; done");
  const std::string compare = "anfe-compare --recipe quick.json --no-cache -o results.json ";
  must(compare + "train --test test --test more");
  const Json expected = json("results.json")["images"];
  must(compare + "train --test test more");
  EXPECT_EQ(json("results.json")["images"], expected);
  must(compare + "--test test train");
  expect_failure(compare + "--test test more train", 2, "'more' may belong to --test or to DATASET");
}

TEST_F(Values, OfAListMayBeSeparatedBySpaces) {
  const std::string build = "anfe-build -o model.json --no-cache --detector none ";
  must(build + "train --embedder hog,lbp --sizes 4,6");
  const std::string expected = read("model.json");
  for (const char* words : {"train --embedder hog lbp --sizes 4 6", "--sizes 4 6 --embedder hog lbp train"}) {
    must(build + words);
    EXPECT_TRUE(read("model.json") == expected) << words;
  }
  EXPECT_EQ(predict("-m model.json --embedder hog test/male/01.jpg test/male/02.jpg").size(), 2U);
}

TEST_F(Values, MayStandBeforeASubcommand) {
  const std::string counts = must("anfe-dataset stats test --format csv").out;
  const Outcome quiet = must("anfe-dataset -q stats test --format csv");
  EXPECT_EQ(quiet.out, counts);
  EXPECT_EQ(quiet.err, "");
  EXPECT_EQ(must("anfe-dataset --format csv --quiet stats test").out, counts);
  EXPECT_THAT(must("anfe-models --models . list").out, HasSubstr("dinov2"));
}

}  // namespace
}  // namespace anfe::test
