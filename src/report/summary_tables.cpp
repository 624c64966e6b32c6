#include "anfe/report/summary_tables.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/json_fields.hpp"
#include "anfe/experiment/summary.hpp"
#include "comparison_tables.hpp"

namespace anfe {
namespace {

const std::string star_note = "* With substitute weights, not the catalogue's.";

/// Collects cells by row and training size, and lays them out with a column for each size.
class BySize {
 public:
  void add(const std::vector<std::string>& row, Size size, const std::string& cell) {
    sizes_.insert(size);
    auto found = std::ranges::find(rows_, row, &Entry::first);
    (found == rows_.end() ? rows_.emplace_back(row, std::map<Size, std::string>()) : *found).second[size] =
        cell;
  }

  Table table(const std::string& title, const std::vector<std::string>& header) const {
    Table table{title, header, 2};
    for (const Size size : sizes_) table.header.push_back(to_string(size));
    for (const auto& [row, cells] : rows_) {
      table.rows.push_back(row);
      for (const Size size : sizes_) table.rows.back().push_back(cells.contains(size) ? cells.at(size) : "");
    }
    return table;
  }

 private:
  using Entry = std::pair<std::vector<std::string>, std::map<Size, std::string>>;
  std::set<Size> sizes_;
  std::vector<Entry> rows_;
};

Table accuracy_by_size(const Json& summary) {
  BySize grid;
  for (const Json& row : summary) {
    grid.add({embedder_cell(row), row.at("rule"), row.at("test_size"), percent(row.at("classified_share"))},
             method_of(row).size, percent(row.at("accuracy")));
  }
  return grid.table("Accuracy (%) by training size; sizes count images a class",
                    {"embedder", "rule", "test size", "classified %"});
}

/// The rows of those recipes of a comparison that train at several sizes.
Json rows_with_sizes(const Json& summary) {
  std::set<Json> recipes;
  for (const Json& row : summary) {
    if (row.at("train_size") != "all") recipes.insert(row.at("recipe"));
  }
  Json rows = Json::array();
  std::ranges::copy_if(summary, std::back_inserter(rows),
                       [&](const Json& row) { return recipes.contains(row.at("recipe")); });
  return rows;
}

Table spread_by_size(const Json& summary) {
  BySize grid;
  std::size_t shuffles = 0;
  for (const Json& row : summary) {
    if (!row.contains("repeats") || row.at("test_size") != "all") continue;
    const Json& repeats = row["repeats"];
    shuffles = repeats.at("accuracies").size();
    grid.add({embedder_cell(row), row.at("rule"), percent(row.at("classified_share"))}, method_of(row).size,
             percent(repeats.at("accuracy_mean")) + " ± " + percent(repeats.at("accuracy_sd")));
  }
  return grid.table(
      fmt::format("Accuracy (%) over {} shuffles of the training set: mean ± deviation", shuffles),
      {"embedder", "rule", "classified %"});
}

std::vector<std::string> notes_on_images(const Results& results) {
  std::vector<std::string> notes = {count_statuses(results.outcomes).in_words() + "."};
  if (!results.head.contains("trained_on")) return notes;
  const Json& seen = results.head["trained_on"];
  const std::size_t images = count_at(seen, "images"), further = count_at(seen, "further_images_of_persons");
  if (images + further > 0) {
    const std::size_t persons = count_at(seen, "persons");
    notes.push_back(fmt::format(
        "{} {} that the model was trained on{}.", seen.at("left_out") ? "Left out" : "These figures include",
        count_of(images, "image"),
        persons == 0
            ? ""
            : fmt::format(", and {} more of the {} that it knows", further, count_of(persons, "person"))));
  }
  if (!seen.at("images_known")) {
    notes.emplace_back(
        "The model does not record its training images or persons, so some may be in this test.");
  } else if (!seen.at("persons_known")) {
    notes.emplace_back(
        "Persons are unknown for some or all images, so a person may be in both training and test.");
  }
  if (seen.at("images_known") && !seen.value("copies_known", true)) {
    notes.emplace_back(
        "The model or the embeddings have no hashes for some or all pictures, so resized or mirrored copies "
        "of training images may be in this test.");
  }
  return notes;
}

Table all_metrics(const Results& results) {
  Table table{fmt::format("Training size {}, all test images; female is positive, rates in %",
                          to_string(results.main.size)),
              {"embedder", "rule", "classified", "TP", "FN", "FP", "TN", "precision", "recall F", "recall M",
               "F1", "accuracy", "95% interval", "AUC", "ECE"},
              2};
  for (const Json& row : results.head.at("summary")) {
    if (row.at("test_size") != "all" || !is_headline(method_of(row), results.main)) continue;
    table.rows.push_back({embedder_cell(row), row.at("rule"), percent(row.at("classified_share")),
                          plain(row.at("tp")), plain(row.at("fn")), plain(row.at("fp")), plain(row.at("tn")),
                          percent(row.at("precision")), percent(row.at("recall_female")),
                          percent(row.at("recall_male")), percent(row.at("f1")), percent(row.at("accuracy")),
                          percent_range(row.at("accuracy_interval")), decimal(row.at("auc"), 4),
                          decimal(row.at("calibration_error"), 3)});
  }
  table.notes = notes_on_images(results);
  return table;
}

Table by_group(const Results& results) {
  Table table{fmt::format("{} by group; rates in %", results.main.key()),
              {"column", "group", "images", "classified", "accuracy", "95% interval", "recall F", "recall M"},
              2};
  for (const Json& row : results.head.value("groups", Json::array())) {
    if (method_of(row) != results.main) continue;
    table.rows.push_back({row.at("column"), row.at("group"), plain(row.at("images")),
                          percent(row.at("classified_share")), percent(row.at("accuracy")),
                          percent_range(row.at("accuracy_interval")), percent(row.at("recall_female")),
                          percent(row.at("recall_male"))});
    if (row.at("classified") == 0) {
      table.notes.push_back(fmt::format("No image was classified in {} {}, which has {}.",
                                        plain(row.at("column")), plain(row.at("group")),
                                        count_of(count_at(row, "images"), "image")));
    }
  }
  for (const Json& worst : results.head.value("worst_groups", Json::array())) {
    if (count_at(worst, "classified") < min_images_for_worst) continue;  // the first release named those too
    table.notes.push_back(fmt::format("Worst {}: {}, with {}% of {}.", plain(worst.at("column")),
                                      plain(worst.at("group")), percent(worst.at("accuracy")),
                                      count_of(count_at(worst, "classified"), "classified image")));
  }
  return table;
}

}  // namespace

std::string embedder_cell(const Json& row) {
  return plain(row.at("embedder")) + (row.value("substitute", false) ? "*" : "");
}

void add_substitute_notes(Table& table, const Results& results) {
  std::vector<std::string> notes;
  if (std::ranges::any_of(results.scores, &Scores::substitute)) notes.push_back(star_note);
  const Json detectors = results.head.at("settings").value("detector_weights", Json::object());
  for (const auto& [name, weights] : detectors.items()) {
    if (weights.at("substitute"))
      notes.push_back(fmt::format("The detector {} had substitute weights.", name));
  }
  std::ranges::copy_if(notes, std::back_inserter(table.notes),
                       [&](const std::string& note) { return std::ranges::count(table.notes, note) == 0; });
}

std::vector<Table> summary_tables(const Results& results) {
  const Json& summary = results.head.at("summary");
  const bool is_comparison = results.head.contains("paired_tests");
  std::vector<Table> tables = {accuracy_by_size(summary), spread_by_size(summary), all_metrics(results)};
  if (is_comparison) tables = {methods_table(results), accuracy_by_size(rows_with_sizes(summary))};
  for (Table& table : tables) add_substitute_notes(table, results);
  std::ranges::copy(notes_on_swapped_labels(results), std::back_inserter(tables.front().notes));
  tables.push_back(by_group(results));
  if (is_comparison) tables.push_back(paired_tests_table(results));
  if (!results.head.value("mcnemar", Json::array()).empty())
    tables.push_back(mcnemar_table({&results, 1}, {}));
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

Results read_reportable_results(const fs::path& path) {
  Results results = read_results(path);
  with_context(fmt::format("{}: not a valid results file", path), [&] {
    summary_tables(results);
    merge_runs({&results, 1}, false);
  });
  return results;
}

Table model_table(const Model& model) {
  BySize grid;
  bool starred = false;
  const auto add = [&](const Method& method, double accuracy) {
    const bool substitute = rests_on_substitute(method, model.rules, model.embedders);
    starred = starred || substitute;
    grid.add({method.embedder + (substitute ? "*" : ""), method.rule}, method.size, percent(accuracy));
  };
  for (const Head& head : model.rules.heads) add(head.method, head.held_out_accuracy);
  for (const Blend& blend : model.rules.for_embedders(model.rules.embedders()).blends)
    add(blend.method, blend.held_out_accuracy);
  Table table =
      grid.table("Balanced accuracy (%) by cross-validation within each training size", {"embedder", "rule"});
  table.notes.push_back(fmt::format("From {} female and {} male accepted faces.", model.training.faces.female,
                                    model.training.faces.male));
  if (starred) table.notes.push_back(star_note);
  return table;
}

}  // namespace anfe
