#include "comparison_tables.hpp"

#include "anfe/report/summary_tables.hpp"

namespace anfe {
namespace {

bool has_test_set(const Results& results) { return results.head.at("settings").contains("test_datasets"); }

std::string with_spread(const Json& row, const std::string& key) {
  const Json& deviation = row.at(key + "_sd");
  return percent(row.at(key)) + (deviation.is_null() ? "" : " ± " + percent(deviation));
}

}  // namespace

Table methods_table(const Results& results) {
  const Json& settings = results.head.at("settings");
  const std::string datasets = plain(settings.at("datasets"));
  Table table{
      has_test_set(results)
          ? fmt::format("Trained on {}, tested on {}; rates in %", datasets, plain(settings["test_datasets"]))
          : fmt::format("{} folds of {}: mean ± deviation, rates in %", plain(settings.at("folds")),
                        datasets),
      {"recipe", "embedder", "rule", "classified", "accuracy", "F-score", "AUC", "training s", "ms a face"},
      3};
  for (const Json& row : results.head.at("summary")) {
    if (row.at("train_size") != "all") continue;
    table.rows.push_back({row.at("recipe"), embedder_cell(row), row.at("rule"),
                          percent(row.at("classified_share")), with_spread(row, "accuracy"),
                          with_spread(row, "f1"), with_spread(row, "auc"),
                          decimal(row.at("training_seconds"), 1), decimal(row.at("milliseconds_a_face"), 1)});
  }
  table.notes.emplace_back(
      "Training time is for one fold. The time a face is from the file to the score, on one thread.");
  if (const std::size_t left_out = results.samples.size() - results.counted().size(); left_out > 0)
    table.notes.push_back(fmt::format("Left out {}: the training set has the same picture or person.",
                                      count_of(left_out, "test image")));
  if (settings.at("shuffled_labels"))
    table.notes.emplace_back("The labels were shuffled: all should score at chance.");
  return table;
}

Table paired_tests_table(const Results& results) {
  using Columns = std::vector<std::pair<std::string, std::string>>;
  const bool by_folds = !has_test_set(results);
  const Columns p_columns =
      by_folds ? Columns{{"p", "p"}, {"p, Holm", "p_holm"}, {"p, overlap and Holm", "p_overlap_holm"}}
               : Columns{{"p", "p_mcnemar"}, {"p, Holm", "p_mcnemar_holm"}};
  Table table{fmt::format("{}, on the images that both classified",
                          by_folds ? "Paired t-test of the folds' accuracies" : "McNemar's exact test"),
              {"first", "second", "images", "difference, points"},
              2};
  if (by_folds) table.header.emplace_back("t");
  for (const auto& [title, key] : p_columns) table.header.push_back(title);
  for (const Json& test : results.head.at("paired_tests")) {
    table.rows.push_back(
        {test.at("first"), test.at("second"), plain(test.at("images")), percent(test.at("difference"))});
    if (by_folds) table.rows.back().push_back(decimal(test.at("t"), 2));
    for (const auto& [title, key] : p_columns) table.rows.back().push_back(p_value(test.at(key)));
  }
  table.notes.push_back(
      fmt::format("{} did best on faces held out within the training set.", results.main.key()));
  if (by_folds)
    table.notes.emplace_back(
        "'Overlap' is Nadeau and Bengio's correction for folds that share training images.");
  return table;
}

}  // namespace anfe
