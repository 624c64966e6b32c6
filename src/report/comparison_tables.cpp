#include "comparison_tables.hpp"

#include "anfe/report/summary_tables.hpp"

namespace anfe {

Table methods_table(const Results& results) {
  const ComparisonSettings& settings = *results.comparison();
  const bool has_test_set = settings.folds_from == FoldSource::test_set;
  const std::string datasets = join(settings.datasets, ",");
  Table table{
      has_test_set ? fmt::format("Trained on {}, tested on {}; rates in %", datasets,
                                 join(settings.test_datasets, ","))
                   : fmt::format("{} folds of {}: mean ± deviation, rates in %", settings.folds, datasets),
      {"recipe", "embedder", "rule", "classified", "accuracy", "F-score", "AUC", "training s", "ms a face"},
      3};
  for (const SummaryRow& row : results.summary) {
    if (!row.method.size.is_all()) continue;
    const Metrics& metrics = row.metrics;
    const CrossValidation& folds = *row.cross_validation;
    table.rows.push_back({row.recipe, embedder_cell(row), row.method.rule, percent(metrics.classified_share),
                          percent_with_spread(metrics.accuracy, folds.accuracy_sd),
                          percent_with_spread(metrics.f1, folds.f1_sd),
                          percent_with_spread(metrics.auc, folds.auc_sd), decimal(folds.training_seconds, 1),
                          decimal(folds.milliseconds_a_face, 1)});
  }
  table.name = "methods";
  table.notes.emplace_back(
      "Training time is for one fold. The time a face is from the file to the score, on one thread.");
  if (const std::size_t left_out = results.samples.size() - results.counted().size(); left_out > 0) {
    const char* cause = has_test_set ? "the training set has the same picture or person"
                                     : "an embedder's network was trained on them";
    table.notes.push_back(fmt::format("Left out {}: {}.", count_of(left_out, "test image"), cause));
  }
  if (settings.shuffled_labels)
    table.notes.emplace_back("The labels were shuffled: all should score at chance.");
  return table;
}

Table paired_tests_table(const Results& results) {
  const bool by_folds = results.comparison()->folds_from != FoldSource::test_set;
  Table table{fmt::format("{}, on the images that both classified",
                          by_folds ? "Paired t-test of the folds' accuracies" : "McNemar's exact test"),
              {"first", "second", "images", "difference, points"},
              2};
  table.name = "paired-tests";
  const auto append = [](std::vector<std::string>& row, const std::vector<std::string>& cells) {
    row.insert(row.end(), cells.begin(), cells.end());
  };
  if (by_folds) {
    append(table.header, {"t", "p", "p, Holm", "p, overlap and Holm"});
  } else {
    append(table.header, {std::string("p"), std::string("p, Holm")});
  }
  for (const PairedTest& test : results.tests) {
    table.rows.push_back(
        {test.first.key(), test.second.key(), std::to_string(test.mcnemar.images), percent(test.difference)});
    if (by_folds) {
      append(table.rows.back(), {decimal(test.t, 2), p_value(test.p.t_test), p_value(test.holm.t_test),
                                 p_value(test.holm.overlap)});
    } else {
      append(table.rows.back(), {p_value(test.p.mcnemar), p_value(test.holm.mcnemar)});
    }
  }
  table.notes.push_back(
      fmt::format("{} did best on faces held out within the training set.", results.main.key()));
  if (by_folds)
    table.notes.emplace_back(
        "'Overlap' is Nadeau and Bengio's correction for folds that share training images.");
  return table;
}

}  // namespace anfe
