#include "support/faces.hpp"

namespace anfe::test {
namespace {

/// Expected values are those that release 0.1.0 gave.
class ReleasedFiles : public WithSample {
 protected:
  ReleasedFiles() {
    fs::copy(source_path("tests/data/release-0.1.0"), folder / "old", fs::copy_options::recursive);
  }
};

TEST_F(ReleasedFiles, AModelGivesTheSameAnswersAndKnowsItsTrainingSet) {
  must("anfe-eval old/list.csv -m old/model.json -o now.json $QUICK");
  const Json then = json("old/results.json")["images"], now = json("now.json")["images"];
  ASSERT_EQ(now.size(), then.size());
  for (std::size_t i = 0; i < now.size(); ++i) {
    for (const char* key : {"label", "person", "groups", "digest", "prediction"})
      EXPECT_EQ(now[i][key], then[i][key]);
    EXPECT_NEAR(now[i]["p_female"].get<double>(), then[i]["p_female"].get<double>(), 0.01);
  }
  expect_failure("anfe-eval train -m old/model.json $QUICK", 1, "--keep-trained");
}

TEST_F(ReleasedFiles, AModelKeepsItsEnsembleSizesAndShuffles) {
  ANFE_NEEDS("ANFE_MODELS");
  EXPECT_THAT(must("anfe-eval test -m old/ensemble.json -o now.json --no-cache").out, Not(HasSubstr("*")));
  const Json results = json("now.json");
  EXPECT_EQ(results["summary"].size(), 10U);
  EXPECT_GT(summary_of(results, "ensemble/whitened/all")["accuracy"], 0.9);
  EXPECT_EQ(summary_of(results, "dlib/mean/5")["repeats"]["accuracies"].size(), 2U);
}

TEST_F(ReleasedFiles, ResultsGiveTheSameTablesAndPages) {
  EXPECT_EQ(must("anfe-report old/results.json --format csv").out, read("old/results.csv"));
  EXPECT_THAT(must("anfe-report old/compared.json --mcnemar --format csv").out,
              HasSubstr("dlib/mean/all,dlib/whitened/all,30,"));
  must("anfe-report old/results.json old/compared.json --html page.html");
  EXPECT_THAT(read("page.html"), testing::AllOf(HasSubstr("site-1"), HasSubstr("Paired t-test"),
                                                HasSubstr("image/jpeg"), Not(HasSubstr("Worst"))));
}

TEST_F(ReleasedFiles, ACleanedManifestKeepsEveryRow) {
  EXPECT_THAT(must("anfe-build old/cleaned.csv -o model.json $QUICK").out,
              HasSubstr("15 female and 15 male"));
}

TEST_F(ReleasedFiles, EmbeddingsGiveTheSameFigures) {
  must("anfe-build old/train-shards -o model.json; anfe-eval old/test-vectors -m model.json -o now.json");
  EXPECT_EQ(summary_of(json("now.json"), "lbp/mean/all")["accuracy"], 0.7);
  EXPECT_EQ(summary_of(json("now.json"), "lbp/whitened/all")["accuracy"], 0.8);
}

TEST_F(ReleasedFiles, EmbeddingsOfDatasetsWithTheSameFileNamesAreToldApart) {
  EXPECT_THAT(must("anfe-build old/train-vectors old/test-vectors -o model.json").out,
              HasSubstr("30 female and 30 male"));
  expect_failure("anfe-build old/train-shards/shard-0-of-2 old/test-shards -o model.json", 1,
                 "made from another list of images");
}

}  // namespace
}  // namespace anfe::test
