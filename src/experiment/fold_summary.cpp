#include "fold_summary.hpp"

#include <algorithm>

#include "anfe/experiment/summary.hpp"

namespace anfe {
namespace {

constexpr const char* averaged_rates[] = {
    "accuracy",  "accuracy_all", "balanced_accuracy", "balanced_accuracy_all",
    "precision", "recall",       "recall_female",     "recall_male",
    "f1",        "auc"};

/// Over the folds that have the figure.
Spread spread_at(const Json& folds, const char* key) {
  std::vector<double> values;
  for (const Json& fold : folds) {
    if (!fold.at(key).is_null()) values.push_back(fold[key]);
  }
  return values.size() > 1 ? spread_of(values) : Spread{values.empty() ? NAN : values[0], NAN};
}

Json paired_test(const Results& results, const Scores& first, const Scores& second,
                 const std::vector<Fold>& folds) {
  std::vector<double> differences;
  for (const Fold& fold : folds) {
    const McNemar counts = mcnemar(results.answers(first, fold.test), results.answers(second, fold.test));
    if (counts.images > 0)
      differences.push_back((1.0 * counts.only_first_right - counts.only_second_right) / counts.images);
  }
  const Rows all = results.counted();
  const McNemar pooled = mcnemar(results.answers(first, all), results.answers(second, all));
  const bool testable = differences.size() > 1;
  const TTest plain = testable ? paired_t_test(differences) : TTest{NAN, NAN};
  return {
      {"first", first.method.key()},
      {"second", second.method.key()},
      {"images", pooled.images},
      {"difference", differences.empty() ? Json() : Json(spread_of(differences).mean)},
      {"differences", differences},
      {"t", number_or_null(plain.t)},
      {"p", number_or_null(plain.p)},
      {"p_overlap", number_or_null(testable ? paired_t_test(differences, 1.0 / (folds.size() - 1)).p : NAN)},
      {"p_mcnemar", pooled.p}};
}

void add_holm(Json& tests, const std::string& key) {
  std::vector<double> p_values;
  for (const Json& test : tests) p_values.push_back(test[key].is_null() ? NAN : test[key].get<double>());
  const std::vector<double> corrected = holm(p_values);
  for (std::size_t i = 0; i < tests.size(); ++i) tests[i][key + "_holm"] = number_or_null(corrected[i]);
}

}  // namespace

double Entrant::held_out_accuracy() const {
  double sum = 0;
  for (const Trial& trial : trials) sum += trial.held_out_accuracy;
  return sum / trials.size();
}

Json summary_over_folds(const Results& results, const Scores& scores, const Entrant& entrant,
                        const std::vector<Fold>& folds) {
  Json by_fold = Json::array();
  for (std::size_t f = 0; f < folds.size(); ++f) {
    const Json figures = summary_row(results, scores, folds[f].test, {});
    Json& fold =
        by_fold.emplace_back(Json{{"images", figures["images"]}, {"classified", figures["classified"]}});
    for (const char* key : averaged_rates) fold[key] = figures[key];
    fold["training_seconds"] = rounded(entrant.trials[f].training_seconds, 3);
    if (!entrant.trials[f].report.is_null()) fold["training"] = entrant.trials[f].report;
  }
  Json row = {{"recipe", entrant.recipe}};
  row.update(summary_row(results, scores, results.counted(), {}));
  for (const char* key : averaged_rates) row[key] = number_or_null(spread_at(by_fold, key).mean);
  for (const char* key : {"accuracy", "f1", "auc"})
    row[std::string(key) + "_sd"] = number_or_null(spread_at(by_fold, key).deviation);
  row["training_seconds"] = rounded(spread_at(by_fold, "training_seconds").mean, 3);
  row["milliseconds_a_face"] = number_or_null(rounded(entrant.milliseconds_a_face, 3));
  row["folds"] = std::move(by_fold);
  return row;
}

Json paired_tests(const Results& results, const std::vector<Fold>& folds, bool all_pairs) {
  std::vector<const Scores*> methods = {&results.scores_of(results.main)};
  for (const Scores& scores : results.scores) {
    if (scores.method.size.is_all() && scores.method != results.main) methods.push_back(&scores);
  }
  Json tests = Json::array();
  for (std::size_t i = 0; i < (all_pairs ? methods.size() : 1); ++i) {
    for (std::size_t j = i + 1; j < methods.size(); ++j)
      tests.push_back(paired_test(results, *methods[i], *methods[j], folds));
  }
  for (const char* key : {"p", "p_overlap", "p_mcnemar"}) add_holm(tests, key);
  return tests;
}

}  // namespace anfe
