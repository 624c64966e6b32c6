#include "anfe/results/summary.hpp"

#include <algorithm>

#include "anfe/base/numbers.hpp"
#include "anfe/evaluate/curves.hpp"
#include "anfe/results/groups.hpp"
#include "anfe/results/paired_tests.hpp"

namespace anfe {
namespace {

/// Over the folds that have the rate.
Spread spread_over_folds(const std::vector<FoldRow>& folds, double Metrics::* rate) {
  std::vector<double> values;
  for (const FoldRow& fold : folds) {
    if (!std::isnan(fold.metrics.*rate)) values.push_back(fold.metrics.*rate);
  }
  return spread_of(values);
}

CrossValidation cross_validation_of(std::vector<FoldRow> folds, const Trainings& trainings) {
  std::vector<double> seconds;
  for (std::size_t f = 0; f < folds.size(); ++f) {
    folds[f].training = {rounded(trainings.by_fold[f].seconds, 3), trainings.by_fold[f].report};
    seconds.push_back(folds[f].training.seconds);
  }
  return {.accuracy_sd = spread_over_folds(folds, &Metrics::accuracy).deviation,
          .f1_sd = spread_over_folds(folds, &Metrics::f1).deviation,
          .auc_sd = spread_over_folds(folds, &Metrics::auc).deviation,
          .training_seconds = rounded(spread_of(seconds).mean, 3),
          .milliseconds_a_face = rounded(trainings.milliseconds_a_face, 3),
          .folds = folds};
}

/// Nothing for a method that does not depend on the shuffle.
std::optional<Repeats> repeats_of(const Results& results, const SummaryRow& first, const Rows& rows,
                                  std::span<const std::vector<Scores>> repeats) {
  std::vector<double> accuracies = {first.metrics.accuracy};
  for (const std::vector<Scores>& repeat : repeats) {
    if (const Scores* scores = find_method(repeat, first.method))
      accuracies.push_back(count_answers(results.answers(*scores, rows)).accuracy());
  }
  if (accuracies.size() == 1) return std::nullopt;
  const Spread spread = spread_of(accuracies);
  return Repeats{spread.mean, spread.deviation, accuracies};
}

SummaryRow summary_row(const Results& results, const Measurement& measurement,
                       const SummaryOptions& options) {
  const Scores& scores = results.scores_of(measurement.method);
  std::vector<FoldRow> folds;
  for (const Rows& fold : measurement.folds) folds.push_back({metrics_of(results, scores, fold)});
  const Rows all = rows_of_all(measurement.folds);

  SummaryRow row{.method = measurement.method,
                 .test_size = measurement.test_size,
                 .test_dataset = measurement.test_dataset,
                 .metrics = folds.size() == 1 ? folds.front().metrics : metrics_of(results, scores, all),
                 .substitute = scores.substitute};
  for (const auto& [name, rate] : fold_rates) row.metrics.*rate = spread_over_folds(folds, rate).mean;
  row.repeats = repeats_of(results, row, all, options.repeats);
  if (measurement.trainings) {
    row.recipe = measurement.trainings->recipe;
    row.cross_validation = cross_validation_of(std::move(folds), *measurement.trainings);
  }
  return row;
}

/// The main method against the other headline ones, on all test images.
std::vector<PairedTest> tests_of(const Results& results, const std::vector<Measurement>& measurements,
                                 bool all_pairs) {
  std::vector<Method> methods = {results.main};
  std::span<const Rows> folds;
  for (const Measurement& measurement : measurements) {
    if (!measurement.test_size.is_all() || !results.is_headline(measurement.method)) continue;
    if (measurement.method == results.main) {
      folds = measurement.folds;
    } else {
      methods.push_back(measurement.method);
    }
  }
  return paired_tests(results, methods, folds, all_pairs);
}

}  // namespace

void summarise(Results& results, const std::vector<Measurement>& measurements,
               const SummaryOptions& options) {
  results.summary.resize(measurements.size());
  parallel_for(measurements.size(), options.jobs,
               [&](std::size_t i) { results.summary[i] = summary_row(results, measurements[i], options); });
  if (results.is_cross_dataset()) return;
  results.tests = tests_of(results, measurements, options.all_pairs);
  results.groups = group_rows(results);
  results.worst_groups = worst_groups(results.groups, results.main);
}

Accuracy accuracy_of(const Confusion& confusion) {
  return {.images = confusion.images(),
          .classified = confusion.classified(),
          .classified_share = 1.0 * confusion.classified() / confusion.images(),
          .accuracy = confusion.accuracy(),
          .accuracy_interval = confusion.accuracy_interval(),
          .accuracy_all = confusion.accuracy_all(),
          .balanced_accuracy = confusion.balanced_accuracy(),
          .balanced_accuracy_interval = confusion.balanced_accuracy_interval(),
          .balanced_accuracy_all = confusion.balanced_accuracy_all(),
          .recall_female = confusion.recall(Label::female),
          .recall_male = confusion.recall(Label::male)};
}

Metrics metrics_of(const Results& results, const Scores& scores, const Rows& rows) {
  const std::vector<Answer> answers = results.answers(scores, rows);
  const Confusion confusion = count_answers(answers);
  Metrics metrics{accuracy_of(confusion)};
  metrics.tp = confusion.right.female;
  metrics.fn = confusion.wrong.female;
  metrics.fp = confusion.wrong.male;
  metrics.tn = confusion.right.male;
  metrics.precision = confusion.precision();
  metrics.recall = confusion.recall(Label::female);
  metrics.f1 = confusion.f1();
  if (scores.graded) {
    const Roc roc = roc_of(answers);
    metrics.auc = roc.area;
    metrics.auc_interval = roc.area_interval;
  }
  if (scores.calibrated) metrics.calibration_error = calibration_error(reliability_of(answers));
  return metrics;
}

std::vector<std::string> notes_on_swapped_labels(const Results& results) {
  if (results.has_shuffled_labels()) return {};
  std::vector<std::string> notes;
  for (const SummaryRow& row : results.summary) {
    const bool is_baseline = row.method.rule == baseline_rule;
    const bool is_below_chance = row.test_size.is_all() && row.metrics.balanced_accuracy_interval.high < 0.5;
    if (!is_below_chance || (row.method != results.main && !is_baseline)) continue;
    notes.push_back(
        fmt::format("{} is far below chance, so female and male are probably swapped, either in the test "
                    "set's labels or in {}.",
                    row.method.key(), is_baseline ? "its answers" : "the training set's"));
  }
  return notes;
}

}  // namespace anfe
