#include <cmath>

#include "anfe/base/text.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

/// No weights but ANFE's own, an empty cache, and a hub that must not be asked.
const std::string offline = "env -u ANFE_MODELS XDG_CACHE_HOME=$PWD/empty HF_HUB_OFFLINE=1 ";

class ReadyModel : public WithSample {
 protected:
  double p_female(const std::string& arguments) const {
    return predict(arguments + " --cache .shared-cache").at(0)["faces"].at(0)["p_female"];
  }

  static int count_right(const std::string& lines) {
    int right = 0;
    for (const std::string_view line : split(lines, "\n")) {
      const Json record = Json::parse(line);
      const std::string truth = fs::path(record["path"].get<std::string>()).parent_path().filename();
      right += record["faces"].size() == 1 && record["faces"][0]["label"] == truth;
    }
    return right;
  }
};

TEST_F(ReadyModel, GoesOnWithoutAnyDownloadAndSaysSoOnce) {
  const Outcome outcome = must(offline + "anfe-predict test");
  EXPECT_EQ(count_right(outcome.out), 30);
  EXPECT_THAT(outcome.out, HasSubstr(R"("unavailable":["yunet","siglip"])"));
  EXPECT_THAT(split(outcome.err, "\n"),
              testing::Contains(HasSubstr("goes on with the detector hog and anfenet alone")).Times(1));

  must(offline + "anfe-eval test -o results.json");
  const Json results = json("results.json");
  EXPECT_EQ(results["settings"]["unavailable"], Json({"yunet", "siglip"}));
  EXPECT_EQ(results["settings"]["detectors"], Json({"hog"}));
  EXPECT_THAT(results["main"].get<std::string>(), testing::StartsWith("anfenet/"));
}

TEST_F(ReadyModel, NeverReplacesANamedNetwork) {
  expect_failure(offline + "anfe-predict test --detector yunet", 1, "cannot get yunet");
  expect_failure(offline + "anfe-predict test --embedder anfenet,siglip", 1, "cannot get siglip");
}

TEST_F(ReadyModel, FastIsAnfenetAloneAndAFileOfThatNameNeedsItsFolder) {
  const std::string face = "test/female/01.jpg --detector hog";
  const Outcome fast = must(offline + "anfe-predict -m fast " + face);
  EXPECT_EQ(fast.out, must(offline + "anfe-predict --embedder anfenet " + face).out);
  EXPECT_THAT(fast.err + fast.out, Not(HasSubstr("siglip")));

  write("fast", "not a model");
  EXPECT_EQ(must(offline + "anfe-predict -m fast " + face).out, fast.out);
  expect_failure("anfe-predict -m ./fast " + face, 1, "./fast");
  expect_failure("anfe-predict -m fast --embedder dlib " + face, 2, "anfenet alone");
}

TEST_F(ReadyModel, KeepsTheHeadsOfTheOtherEmbedders) {
  EXPECT_GE(count_right(must("env -u ANFE_MODELS anfe-predict test $QUICK").out), 28);
  ANFE_NEEDS("ANFE_MODELS");
  EXPECT_GE(count_right(must("anfe-predict test --embedder dlib").out), 29);
}

TEST_F(ReadyModel, NeedsNoOptionsAndKeepsNothing) {
  ANFE_NEEDS("ANFE_MODELS");
  must(
      R"(anfe-models pull siglip; mkdir -p home/anfe; ln -s "${XDG_CACHE_HOME:-$HOME/.cache}/anfe/models" home/anfe)");
  const std::string lines = must("XDG_CACHE_HOME=$PWD/home anfe-predict test").out;
  EXPECT_EQ(count_right(lines), 30);
  EXPECT_THAT(lines, Not(HasSubstr("unavailable")));
  EXPECT_EQ(must("ls home/anfe").out, "models\n");
}

TEST_F(ReadyModel, AShortcutGivesTheFirstEmbeddersAnswerWhereItIsSure) {
  const std::string face = "test/female/02.jpg --detector hog ";
  const double alone = p_female(face + "-m fast");
  const std::string sure_enough = fmt::format("--shortcut {}", alone - 1e-5);
  EXPECT_EQ(p_female(face + sure_enough), alone);
  const double both = p_female(face + "--shortcut 1");
  EXPECT_NE(both, alone);
  EXPECT_EQ(p_female(face + fmt::format("--shortcut {}", alone + 1e-5)), both);
  EXPECT_EQ(p_female(face + sure_enough), alone) << "also when the cache has the other vectors";
}

TEST_F(ReadyModel, IsScoredAsTheCascadeThatPredicts) {
  must("anfe-eval test --detector hog --no-cache -o results.json");
  const Json results = json("results.json");
  EXPECT_EQ(results["main"], "ensemble/cascade/all");
  const std::vector<Json> lines = predict("test --detector hog");
  ASSERT_EQ(lines.size(), results["images"].size());
  for (std::size_t i = 0; i < lines.size(); ++i)
    EXPECT_NEAR(lines[i]["faces"][0]["p_female"], results["images"][i]["p_female"], 1e-4) << lines[i]["path"];
  EXPECT_LT(results["times"].value(Json::json_pointer("/siglip/count"), 0), 10);
  for (const Json& row : results["summary"]) EXPECT_NE(row["embedder"], "siglip");
}

using Cascade = WithSample;

TEST_F(Cascade, RunsItsLaterMembersOnlyForUnsureFacesAndScoresAsIfAllHadRun) {
  write("recipe.json", R"({"heads": [{"embedders": ["lbp", "anfenet"], "classifier": "whitened"}],
      "ensembles": [{"rule": "cascade", "members": ["lbp/whitened", "anfenet/whitened"], "shortcut": 0.7}]})");
  must("anfe-build train --recipe recipe.json --detector hog --cache .shared-cache -o model.json");
  must("anfe-eval test -m model.json --no-cache -o on-demand.json");
  must("anfe-eval test -m model.json --embedder lbp,anfenet --cache .shared-cache -o all.json");
  const Json on_demand = json("on-demand.json"), all = json("all.json");

  int unsure = 0;
  for (std::size_t i = 0; i < all["images"].size(); ++i) {
    const Json& log_odds = all["images"][i]["log_odds"];
    const bool is_sure = std::abs(log_odds["lbp/whitened/all"].get<double>()) >= std::log(0.7 / 0.3);
    unsure += !is_sure;
    EXPECT_EQ(log_odds["ensemble/cascade/all"] == log_odds["lbp/whitened/all"], is_sure);
    EXPECT_EQ(on_demand["images"][i]["log_odds"]["ensemble/cascade/all"], log_odds["ensemble/cascade/all"]);
  }
  EXPECT_THAT(unsure, testing::AllOf(testing::Gt(0), testing::Lt(30)));
  EXPECT_EQ(on_demand["times"]["anfenet"]["count"], unsure);
}

}  // namespace
}  // namespace anfe::test
