#include "anfe/report/paper_tables.hpp"

#include "anfe/report/summary_tables.hpp"

namespace anfe {
namespace {

/// The paper compares its averages of this many faces a class with the other models.
constexpr SetSize papers_size{200};

const std::vector<std::string> class_columns = {"female right", "female wrong", "female %",
                                                "male right",   "male wrong",   "male %"};

void append(std::vector<std::string>& cells, const std::vector<std::string>& more) {
  cells.insert(cells.end(), more.begin(), more.end());
}

std::vector<std::string> class_cells(const Metrics& metrics) {
  return {std::to_string(metrics.tp), std::to_string(metrics.fn), percent(metrics.recall_female),
          std::to_string(metrics.tn), std::to_string(metrics.fp), percent(metrics.recall_male)};
}

/// In the order of the results.
std::vector<std::string> embedders_with_averages(const Results& results) {
  std::vector<std::string> embedders;
  for (const Scores& scores : results.scores) {
    if (scores.method.rule == papers_rule) embedders.push_back(scores.method.embedder);
  }
  return distinct_names(embedders);
}

Table averages_table(const Results& results, const std::string& embedder) {
  Table table{.title = fmt::format("Test results of the {} averages on {}; sizes count images a class",
                                   embedder, join(results.datasets())),
              .header = {"embedder", "training size", "test size"},
              .name = "paper-test-results-" + embedder};
  append(table.header, class_columns);
  for (const SummaryRow& row : results.summary) {
    if (row.method.embedder != embedder || row.method.rule != papers_rule) continue;
    table.rows.push_back({embedder_cell(row), to_string(row.method.size), to_string(row.test_size)});
    append(table.rows.back(), class_cells(row.metrics));
  }
  return table;
}

/// The baselines, each embedder's averages, and the main method. No size is chosen by its test results.
std::vector<Method> compared_methods(const Results& results) {
  std::vector<Method> methods = results.main_and_baselines();
  std::erase(methods, results.main);
  for (const std::string& embedder : embedders_with_averages(results)) {
    for (const SetSize size : {papers_size, results.main.size, SetSize()}) {
      const Method method{embedder, papers_rule, size};
      if (!find_method(results.scores, method)) continue;
      methods.push_back(method);
      break;
    }
  }
  if (std::ranges::count(methods, results.main) == 0) methods.push_back(results.main);
  return methods;
}

std::string model_cell(const SummaryRow& row) {
  if (row.method.rule == baseline_rule) return embedder_cell(row);
  return fmt::format("{} {} {}", embedder_cell(row), row.method.rule, to_string(row.method.size));
}

Table models_table(const Results& results, const std::vector<Method>& methods) {
  Table table{.title = fmt::format("Accuracy metrics of the models on {}; female is the positive class",
                                   join(results.datasets())),
              .header = {"model"},
              .name = "paper-accuracy-metrics"};
  append(table.header, class_columns);
  append(table.header, {"precision", "recall", "F1 score", "accuracy"});
  for (const Method& method : methods) {
    const SummaryRow& row = results.row_of(method);
    table.rows.push_back({model_cell(row)});
    append(table.rows.back(), class_cells(row.metrics));
    for (const double rate :
         {row.metrics.precision, row.metrics.recall, row.metrics.f1, row.metrics.accuracy})
      table.rows.back().push_back(decimal(rate, 4));
  }
  table.notes = {count_statuses(results.outcomes).in_words() + "."};
  return table;
}

/// An ensemble reads every embedder but the baselines.
std::vector<std::string> embedders_read_by(const Method& method, const Results& results) {
  if (method.embedder != ensemble_name) return embedders_in(method.embedder);
  std::vector<std::string> names = names_of(results.evaluation()->embedders);
  std::erase_if(names, [&](const std::string& name) {
    return find_method(results.scores, Method{name, baseline_rule});
  });
  return names;
}

/// NaN if a stage was not timed. A cascade's later embedders count by the share of the faces that they saw.
double milliseconds_a_face(const SummaryRow& row, const Results& results) {
  if (row.cross_validation) return row.cross_validation->milliseconds_a_face;
  const auto time_of = [&](const std::string& stage) {
    return results.times.contains(stage) ? results.times.at(stage) : StageTime{0, NAN};
  };
  double total = time_of("read").milliseconds_each() + time_of("decode").milliseconds_each() +
                 time_of("detect").milliseconds_each();
  const std::vector<std::string> embedders = embedders_read_by(row.method, results);
  for (const std::string& name : embedders) {
    const bool may_be_on_demand =
        row.method.embedder == ensemble_name &&
        !std::ranges::any_of(results.scores, [&](const Scores& of) { return of.method.embedder == name; });
    if (may_be_on_demand && !results.times.contains(name)) continue;
    const double share = may_be_on_demand ? 1.0 * time_of(name).count / time_of(embedders.front()).count : 1;
    total += share * (time_of("align").milliseconds_each() + time_of(name).milliseconds_each());
  }
  return total;
}

Table times_table(const Results& results, const std::vector<Method>& methods) {
  Table table{
      .title = "Average processing time for one face image, from the file to the embeddings, on one thread",
      .header = {"model", "dataset", "ms a face"},
      .text_columns = 2,
      .name = "paper-time-a-face"};
  bool lacks_a_time = false;
  for (const Method& method : methods) {
    const SummaryRow& row = results.row_of(method);
    const double milliseconds = milliseconds_a_face(row, results);
    lacks_a_time = lacks_a_time || std::isnan(milliseconds);
    table.rows.push_back({model_cell(row), join(results.datasets()), decimal(milliseconds, 1)});
  }
  if (lacks_a_time)
    table.notes.emplace_back(
        "Another tool's answers have no time, nor has work from the cache or from stored embeddings. "
        "Evaluate the images with the cache off to time it.");
  return table;
}

}  // namespace

std::vector<Table> paper_tables(const Results& results, const ReportOptions& options) {
  if (results.is_cross_dataset())
    throw UsageError("{} is a cross-dataset matrix, which the paper has no table for", results.name());
  std::vector<Table> tables;
  for (const std::string& embedder : embedders_with_averages(results))
    tables.push_back(averages_table(results, embedder));
  const std::vector<Method> methods = options.methods_in(results, compared_methods(results));
  tables.push_back(models_table(results, methods));
  for (Table& table : tables) {
    add_substitute_notes(table, results);
    std::ranges::move(cautions(results), std::back_inserter(table.notes));
  }
  tables.push_back(times_table(results, methods));
  return tables;
}

}  // namespace anfe
