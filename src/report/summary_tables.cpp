#include "anfe/report/summary_tables.hpp"

#include <algorithm>
#include <set>

#include "anfe/results/audit.hpp"
#include "anfe/results/groups.hpp"
#include "anfe/results/summary.hpp"
#include "comparison_tables.hpp"
#include "size_grid.hpp"
#include "study_tables.hpp"

namespace anfe {
namespace {

const std::string star_note = "* With substitute weights, not the catalogue's.";

Table accuracy_by_size(const std::vector<SummaryRow>& summary) {
  SizeGrid grid;
  for (const SummaryRow& row : summary) {
    grid.add({embedder_cell(row), row.method.rule, to_string(row.test_size),
              percent(row.metrics.classified_share)},
             row.method.size, percent(row.metrics.accuracy));
  }
  return grid.table("accuracy-by-training-size", "Accuracy (%) by training size; sizes count images a class",
                    {"embedder", "rule", "test size", "classified %"});
}

/// The rows of those recipes of a comparison that train at several sizes.
std::vector<SummaryRow> rows_with_sizes(std::vector<SummaryRow> summary) {
  std::set<std::string> recipes;
  for (const SummaryRow& row : summary) {
    if (!row.method.size.is_all()) recipes.insert(row.recipe);
  }
  std::erase_if(summary, [&](const SummaryRow& row) { return !recipes.contains(row.recipe); });
  return summary;
}

Table spread_by_size(const std::vector<SummaryRow>& summary) {
  SizeGrid grid;
  std::size_t shuffles = 0;
  for (const SummaryRow& row : summary) {
    if (!row.repeats || !row.test_size.is_all()) continue;
    shuffles = row.repeats->accuracies.size();
    grid.add({embedder_cell(row), row.method.rule, percent(row.metrics.classified_share)}, row.method.size,
             percent_with_spread(row.repeats->accuracy_mean, row.repeats->accuracy_sd));
  }
  return grid.table(
      "accuracy-over-shuffles",
      fmt::format("Accuracy (%) over {} shuffles of the training set: mean ± deviation", shuffles),
      {"embedder", "rule", "classified %"});
}

std::vector<std::string> notes_on_overlap(const OverlapCounts& seen) {
  std::vector<std::string> notes;
  if (seen.any()) {
    const std::string further =
        seen.persons == 0 ? ""
                          : fmt::format(", and {} more of the {} that it knows",
                                        seen.further_images_of_persons, count_of(seen.persons, "person"));
    notes.push_back(fmt::format("{} {} that the model was trained on{}.",
                                seen.left_out ? "Left out" : "These figures include",
                                count_of(seen.images, "image"), further));
  }
  if (!seen.images_known) {
    notes.emplace_back(
        "The model does not record its training images or persons, so some may be in this test.");
    return notes;
  }
  if (!seen.persons_known)
    notes.emplace_back(
        "Persons are unknown for some or all images, so a person may be in both training and test.");
  if (!seen.copies_known)
    notes.emplace_back(
        "The model or the embeddings have no hashes for some or all pictures, so resized or mirrored copies "
        "of training images may be in this test.");
  return notes;
}

Table all_metrics(const Results& results) {
  Table table{fmt::format("Training size {}, all test images; female is positive, rates in %",
                          to_string(results.main.size)),
              {"embedder", "rule", "classified", "TP", "FN", "FP", "TN", "precision", "recall F", "recall M",
               "F1", "accuracy", "95% interval", "AUC", "ECE"},
              2};
  for (const SummaryRow& row : results.summary) {
    if (!row.test_size.is_all() || !results.is_headline(row.method)) continue;
    const Metrics& metrics = row.metrics;
    table.rows.push_back({embedder_cell(row), row.method.rule, percent(metrics.classified_share),
                          std::to_string(metrics.tp), std::to_string(metrics.fn), std::to_string(metrics.fp),
                          std::to_string(metrics.tn), percent(metrics.precision),
                          percent(metrics.recall_female), percent(metrics.recall_male), percent(metrics.f1),
                          percent(metrics.accuracy), percent_range(metrics.accuracy_interval),
                          decimal(metrics.auc, 4), decimal(metrics.calibration_error, 3)});
  }
  table.name = "all-metrics";
  if (!results.samples.empty()) table.notes = {count_statuses(results.outcomes).in_words() + "."};
  if (results.trained_on)
    std::ranges::move(notes_on_overlap(*results.trained_on), std::back_inserter(table.notes));
  return table;
}

/// A group's accuracy hides how its worse class fares.
std::vector<std::string> note_on_worst_class(const Results& results, const std::string& column) {
  std::vector<AuditCell> cells = audit_cells(results, results.main, {"label", column});
  std::erase_if(cells, std::mem_fn(&AuditCell::is_small));
  if (cells.empty()) return {};
  const AuditCell worst =
      std::ranges::min(cells, {}, [](const AuditCell& cell) { return cell.figures.accuracy; });
  return {fmt::format("Lowest by label and {}: {}, with {}% of {}.", column, worst.name(),
                      percent(worst.figures.accuracy),
                      count_of(worst.figures.classified, "classified image"))};
}

Table by_group(const Results& results) {
  Table table{fmt::format("{} by group; rates in %", results.main.key()),
              {"column", "group", "images", "classified", "accuracy", "95% interval", "recall F", "recall M"},
              2};
  table.name = "accuracy-by-group";
  for (const auto& [column, group, method, figures] : results.groups) {
    if (method != results.main) continue;
    table.rows.push_back({column, group, std::to_string(figures.images), percent(figures.classified_share),
                          percent(figures.accuracy), percent_range(figures.accuracy_interval),
                          percent(figures.recall_female), percent(figures.recall_male)});
    if (figures.classified == 0)
      table.notes.push_back(fmt::format("No image was classified in {} {}, which has {}.", column, group,
                                        count_of(figures.images, "image")));
  }
  for (const auto& [column, group, method, figures] : results.worst_groups) {
    if (figures.classified < min_images_for_ranking) continue;  // the first release named those too
    table.notes.push_back(fmt::format("Worst {}: {}, with {}% of {}.", column, group,
                                      percent(figures.accuracy),
                                      count_of(figures.classified, "classified image")));
    std::ranges::move(note_on_worst_class(results, column), std::back_inserter(table.notes));
  }
  return table;
}

std::vector<Table> accuracy_tables(const Results& results) {
  if (results.is_cross_dataset()) return cross_dataset_tables(results);
  if (results.comparison())
    return {methods_table(results), accuracy_by_size(rows_with_sizes(results.summary))};
  return {accuracy_by_size(results.summary), spread_by_size(results.summary), all_metrics(results),
          robustness_table(results)};
}

}  // namespace

std::string embedder_cell(const SummaryRow& row) { return row.method.embedder + (row.substitute ? "*" : ""); }

std::string method_cell(const SummaryRow& row) { return embedder_cell(row) + " " + row.method.rule; }

std::vector<std::string> cautions(const Results& run) {
  std::vector<std::string> notes = notes_on_swapped_labels(run);
  if (run.trained_on && run.trained_on->any() && !run.trained_on->left_out)
    notes.emplace_back("Its figures include images or persons that the model was trained on.");
  if (run.comparison() && run.comparison()->keep_trained)
    notes.emplace_back("Its figures include any images that an embedder's network was trained on.");
  if (run.has_shuffled_labels()) notes.emplace_back("Its labels were shuffled.");
  return notes;
}

void add_substitute_notes(Table& table, const Results& results) {
  std::vector<std::string> notes;
  if (std::ranges::any_of(results.scores, &Scores::substitute)) notes.push_back(star_note);
  for (const DetectorWeights& detector : results.detector_weights()) {
    if (detector.substitute)
      notes.push_back(fmt::format("The detector {} had substitute weights.", detector.name));
  }
  for (const std::string& note : notes) {
    if (std::ranges::count(table.notes, note) == 0) table.notes.push_back(note);
  }
}

std::vector<Table> summary_tables(const Results& results) {
  std::vector<Table> tables = accuracy_tables(results);
  for (Table& table : tables) add_substitute_notes(table, results);
  std::ranges::copy(notes_on_swapped_labels(results), std::back_inserter(tables.front().notes));
  tables.push_back(by_group(results));
  if (!results.tests.empty() && results.comparison()) {
    tables.push_back(paired_tests_table(results));
  } else if (!results.tests.empty() && !results.samples.empty()) {
    tables.push_back(mcnemar_table({&results, 1}, {}));
  }
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

Table model_table(const Model& model) {
  SizeGrid grid;
  bool starred = false;
  for (const Method& method : model.methods.methods()) {
    const bool substitute = rests_on_substitute(method, model.methods, model.embedders);
    starred = starred || substitute;
    grid.add({method.embedder + (substitute ? "*" : ""), method.rule}, method.size,
             percent(model.methods.held_out_accuracy(method)));
  }
  Table table =
      grid.table("held-out-accuracy", "Balanced accuracy (%) by cross-validation within each training size",
                 {"embedder", "rule"});
  table.notes.push_back(fmt::format("From {} female and {} male accepted faces.", model.training.faces.female,
                                    model.training.faces.male));
  if (model.is_optimistic)
    table.notes.emplace_back(
        "An embedder's network was trained on nearly all of these faces, so these figures are too high, and "
        "the model is too sure of itself. Build it on other faces.");
  if (starred) table.notes.push_back(star_note);
  return table;
}

}  // namespace anfe
