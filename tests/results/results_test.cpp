// The results layer, called directly on made-up scores.
#include "anfe/results/results_file.hpp"
#include "anfe/results/summary.hpp"
#include "support/commands.hpp"

namespace anfe {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Method good{"good", "mean"}, poor{"poor", "mean"};

/// Forty women and then forty men. `good` errs on the first two images, and `poor` on the first ten.
Results made_up(RunSettings settings) {
  Results results{.settings = std::move(settings), .main = good, .scores = {{good}, {poor}}};
  for (std::size_t row = 0; row < 80; ++row) {
    const float right = row < 40 ? 2 : -2;
    results.samples.push_back({.path = fmt::format("{}.jpg", row),
                               .label = label_of_score(right),
                               .person = fmt::format("p{}", row / 2),
                               .columns = {{"site", row < 20 ? "10" : "9"}}});
    results.outcomes.push_back({.digest = std::to_string(row), .detection = {.faces = {Face()}}});
    results.left_out.push_back(LeftOut::no);
    results.scores[0].log_odds.push_back(row < 2 ? -right : right);
    results.scores[1].log_odds.push_back(row < 10 ? -right : right);
  }
  return results;
}

Results evaluation() {
  Results results = made_up(EvaluationSettings{.model = "model.json", .version = "1"});
  const std::vector<Rows> all = {all_rows(80)};
  summarise(results, {{good, all}, {poor, all}});
  return results;
}

/// The first fold has the first quarter of each class.
Results comparison() {
  Results results = made_up(ComparisonSettings{
      .recipes = {{.name = "mine", .recipe = {.alignment = Alignment::own}}}, .folds = 2, .version = "1"});
  std::vector<Rows> folds(2);
  for (std::size_t row = 0; row < 80; ++row) folds[row % 40 < 10 ? 0 : 1].push_back(row);
  const Trainings trainings{"mine", {{1}, {3}}};
  summarise(results, {{good, folds, {}, trainings}, {poor, folds, {}, trainings}});
  return results;
}

TEST(Summaries, OfAnEvaluationAreOverAllImages) {
  const Results results = evaluation();
  const Metrics& metrics = results.row_of(good).metrics;
  EXPECT_THAT((std::array{metrics.tp, metrics.fn, metrics.fp, metrics.tn}), ElementsAre(38, 2, 0, 40));
  EXPECT_DOUBLE_EQ(metrics.accuracy, 78.0 / 80);
  EXPECT_FALSE(results.row_of(good).cross_validation);
  ASSERT_EQ(results.tests.size(), 1U);
  EXPECT_EQ(results.tests[0].mcnemar.only_first_right, 8U);
  EXPECT_NEAR(results.tests[0].p.mcnemar, 2.0 / 256, 1e-12);
}

TEST(Summaries, OfAComparisonHaveTheMeansOfTheFolds) {
  const Results results = comparison();
  const SummaryRow& row = results.row_of(good);
  EXPECT_EQ(row.metrics.tp, 38U);
  EXPECT_DOUBLE_EQ(row.metrics.accuracy, (0.9 + 1) / 2);
  EXPECT_DOUBLE_EQ(row.cross_validation->training_seconds, 2);
  EXPECT_NEAR(row.cross_validation->accuracy_sd, 0.1 / std::sqrt(2), 1e-12);
  EXPECT_THAT(results.tests.at(0).differences, ElementsAre(0.4, 0));
}

TEST(Summaries, HaveGroupsInNaturalOrderAndTheWorst) {
  const Results results = evaluation();
  EXPECT_EQ(results.groups.at(0).group, "9");
  EXPECT_EQ(results.worst_groups.at(0).group, "10");
  EXPECT_DOUBLE_EQ(results.worst_groups[0].figures.accuracy, 0.9);
}

using ResultsFiles = test::InFolder;

TEST_F(ResultsFiles, ReadBackAsTheyWereWritten) {
  for (const Results& results : {evaluation(), comparison()}) {
    save_results(folder / "first.json", results);
    const Results loaded = load_results(folder / "first.json");
    EXPECT_EQ(loaded.settings.index(), results.settings.index());
    save_results(folder / "second.json", loaded);
    EXPECT_EQ(read("first.json"), read("second.json"));
  }
}

TEST_F(ResultsFiles, NameWhatIsDamaged) {
  save_results(folder / "sound.json", evaluation());
  const auto error_with = [&](const std::string& sound, const std::string& damaged) {
    std::string text = read("sound.json");
    write("damaged.json", text.replace(text.find(sound), sound.size(), damaged));
    return test::error_of([&] { load_results(folder / "damaged.json"); });
  };
  EXPECT_THAT(error_with(R"("tp": 38)", R"("tp": -1)"),
              HasSubstr("damaged.json: not a valid results file: summary: tp"));
  EXPECT_THAT(error_with(R"("f1")", R"("f2")"), HasSubstr("'f1' not found"));
  EXPECT_THAT(error_with(R"("main": "good)", R"("main": "best)"), HasSubstr("lacks best/mean/all"));
  EXPECT_THAT(error_with(R"("format": 1)", R"("format": 2)"), HasSubstr("reads format 1"));
}

}  // namespace

}  // namespace anfe
