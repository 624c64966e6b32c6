#include "anfe/evaluate/metrics.hpp"
#include "compare_fixture.hpp"

namespace anfe::test {
namespace {

class Recipes : public Compare {
 protected:
  /// Runs the recipe on folds, and expects the model that `anfe-build` saves to answer as `anfe-compare`
  /// does.
  void expect_to_work(const std::string& recipe, std::size_t rows) const {
    const Json results = compare("train --folds 2 --recipe " + recipe);
    EXPECT_EQ(results["summary"].size(), rows);
    double best = 0;
    for (const Json& row : results["summary"]) {
      best = std::max(best, row["accuracy"].get<double>());
      EXPECT_GT(row["classified_share"], 0.8);
      EXPECT_TRUE(row["milliseconds_a_face"].is_number());
    }
    EXPECT_GT(best, 0.85);

    write("few.csv", "path,label\ntest/female/01.jpg,female\ntest/male/01.jpg,male\n");
    const Json compared = scores_of(compare("train --test few.csv --recipe " + recipe));
    must("anfe-build train --cache cache -o model.json --recipe " + recipe);
    must("anfe-eval few.csv --cache cache -m model.json -o evaluated.json");
    const Json evaluated = json("evaluated.json");
    EXPECT_EQ(evaluated["summary"].size(), rows);
    const Json from_model = scores_of(evaluated);
    for (const auto& [path, scores] : compared.items()) {
      for (const auto& [key, score] : scores.items())
        EXPECT_NEAR(score, from_model.at(path).at(key), 1e-3) << key;
    }
    const Json predicted = Json::parse(must("anfe-predict test/female/01.jpg -m model.json").out);
    EXPECT_NEAR(predicted["faces"][0]["p_female"], evaluated["images"][0]["p_female"], 2e-3);
  }
};

TEST_F(Recipes, Anfe) {
  ANFE_NEEDS("ANFE_MODELS");
  expect_to_work("anfe", 8);
}

TEST_F(Recipes, Fusion) {
  ANFE_NEEDS("ANFE_MODELS");
  expect_to_work("fusion", 14);
}

TEST_F(Recipes, Bagging) { expect_to_work("bagging", 5); }

TEST_F(Recipes, Synthetic) {
  ANFE_NEEDS("ANFE_MODELS");
  const Json summary = compare("train --test test --recipe synthetic --epochs 8")["summary"];
  ASSERT_EQ(summary.size(), 2);
  EXPECT_EQ(summary[0]["folds"][0]["training"]["epochs"].size(), 8);
  EXPECT_EQ(summary[1]["rule"], "vgg16");
  EXPECT_GT(summary[1]["auc"], 0.85);
}

TEST_F(Recipes, VotesFollowFromTheirMembers) {
  const Json results = compare("train test --recipe bagging --detector none --shuffle-labels --folds 2");
  for (const Json& image : results["images"]) {
    int votes = 0;
    double probabilities = 0;
    for (const char* member : {"masked_lbp/svm/all", "masked_gabor/svm/all", "masked_hog/svm/all"}) {
      votes += image["log_odds"][member] > 0;
      probabilities += probability_of(image["log_odds"][member]);
    }
    EXPECT_EQ(image["log_odds"]["ensemble/majority/all"] > 0, votes >= 2);
    EXPECT_EQ(image["log_odds"]["ensemble/weighted/all"] > 0, probabilities > 1.5);
  }
}

TEST_F(Recipes, SizesAndChosenEmbeddersShapeTheRows) {
  write("sized.json", R"({"detectors": ["none"], "sizes": [4, 500],
      "heads": [{"embedders": ["hog", "grey", "lbp-size32"], "classifier": "mean"},
                {"embedders": ["hog"], "classifier": "dense", "parameters": {"epochs": 2}}],
      "ensembles": [{"rule": "all", "members": ["hog/mean", "grey/mean", "hog/dense"]}]})");
  const Json results = compare("train --recipe sized.json --embedder hog --folds 2");
  EXPECT_EQ(results["summary"].size(), 6);
  for (const char* key : {"hog/mean/4", "hog/dense/all", "ensemble/all/4", "ensemble/all/all"})
    EXPECT_TRUE(results["images"][0]["log_odds"][key].is_number()) << key;
}

TEST_F(Recipes, AnSvmNeedsNoRecipe) {
  must("anfe-build train -o model.json --classifier svm --embedder hog --detector none --no-cache");
  EXPECT_THAT(must("anfe-predict test/male/02.jpg -m model.json").out, HasSubstr(R"("label":"male")"));
}

TEST_F(Recipes, TheSweepsRun) {
  must(quote(source_path("examples/bagging-sweeps.sh")) +
       " train sweeps --folds 2 --detector none --cache cache");
  for (const auto& [sweep, rows] :
       std::map<std::string, int>{{"size", 9}, {"radius", 4}, {"grid", 5}, {"kernel", 6}})
    EXPECT_EQ(json("sweeps/" + sweep + "-results.json")["summary"].size(), rows);
}

TEST_F(Recipes, AFaultIsNamedBeforeAnyImageIsRead) {
  const auto head = [](const std::string& rest) {
    return R"({"heads": [{"embedders": ["hog"], )" + rest + "}]}";
  };
  const auto svm = [&](const std::string& parameters) {
    return head(R"("classifier": "svm", "parameters": )" + parameters);
  };
  const std::pair<std::string, const char*> faults[] = {
      {"{", "not valid JSON"},
      {"[]", "not a JSON object"},
      {"{}", "no 'heads'"},
      {R"({"format": 2})", "its format is 2"},
      {R"({"haeds": []})", "unknown key 'haeds'"},
      {R"({"heads": {}})", "'heads' takes a list"},
      {R"({"heads": [3]})", "'heads', entry 1: it is not an object"},
      {R"({"detectors": ["viola"]})", "unknown detector 'viola'"},
      {R"({"sizes": [-5]})", "'-5' is not a size"},
      {R"({"heads": [{"embedders": "hog", "classifier": "svm"}]})", "'embedders' takes a list"},
      {R"({"heads": [{"embedders": ["hog+"], "classifier": "svm"}]})", "stray '+'"},
      {R"({"heads": [{"embedders": ["hog", "hog"], "classifier": "svm"}]})", "listed twice"},
      {R"({"heads": [{"embedders": ["hog-size9999"], "classifier": "svm"}]})", "from 16 to 256"},
      {head(R"("classifier": "forest")"), "unknown classifier 'forest'"},
      {head(R"("classifier": "svm", "rule": "mean")"), "belongs to the classifier 'mean'"},
      {head(R"("classifier": "svm", "rule": "a/b")"), "'rule' takes"},
      {head(R"("classifier": "mean", "parameters": {"c": 1})"), "has no parameters"},
      {head(R"("classifier": "dense", "parameters": {"units": 1000000})"), "'units' takes a whole number"},
      {head(R"("classifier": "svm"}], "ensembles": [{"rule": "x", "members": ["lbp/svm"])"),
       "lbp/svm is not"},
      {svm(R"({"gama": 1})"), "unknown key 'gama'"},
      {svm(R"({"c": "10"})"), "'c' takes a number"},
      {svm(R"({"c": []})"), "'c' takes 1 to 50 numbers"},
      {svm(R"({"pca": 2.5})"), "'pca' takes a whole number"},
      {svm(R"({"kernel": "linear", "gamma": 1})"), "only one of"}};
  for (const auto& [recipe, words] : faults) {
    write("bad.json", recipe);
    const Outcome outcome = run("anfe-compare no-such-folder --recipe bad.json --no-cache");
    EXPECT_EQ(outcome.status, 1) << recipe;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("bad.json: "), HasSubstr(words)));
  }
}

}  // namespace
}  // namespace anfe::test
