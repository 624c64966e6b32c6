#include <algorithm>

#include "anfe/report/summary_tables.hpp"
#include "anfe/results/results_file.hpp"

namespace anfe {
namespace {

/// One of the model's settings has this before its name.
const std::string training_prefix = "train_";

/// Empty if there is no such field.
std::string cell_in(const Fields& fields, const std::string& name) {
  const auto field = std::ranges::find(fields, name, &Field::name);
  return field == fields.end() ? "" : to_string(field->value);
}

/// The run's and the model's settings that are plain values.
Fields plain_settings(const Results& run) {
  const std::string of_model = "model_settings.";
  Fields own, models;
  for (Field& field : fields_of(run.settings)) {
    const bool is_models = field.name.starts_with(of_model);
    const std::string name = is_models ? field.name.substr(of_model.size()) : field.name;
    if (name.find('.') != std::string::npos || name == "sizes") continue;
    (is_models ? models : own).push_back({is_models ? training_prefix + name : name, std::move(field.value)});
  }
  own.insert(own.end(), models.begin(), models.end());
  return own;
}

/// A model's setting gets no column of its own where it only repeats the evaluation's.
std::vector<std::string> differing_settings(const std::vector<Fields>& by_run) {
  const auto column = [&](const std::string& name) {
    std::vector<std::string> cells(by_run.size());
    std::ranges::transform(by_run, cells.begin(),
                           [&](const Fields& settings) { return cell_in(settings, name); });
    return cells;
  };
  std::vector<std::string> seen, differing;
  for (const Fields& settings : by_run) {
    for (const auto& [name, value] : settings) {
      if (std::ranges::count(seen, name) > 0) continue;
      seen.push_back(name);
      const std::vector<std::string> cells = column(name);
      const bool varies = std::ranges::count(cells, cells.front()) != std::ssize(cells);
      const bool repeats =
          name.starts_with(training_prefix) && cells == column(name.substr(training_prefix.size()));
      if (varies && !repeats) differing.push_back(name);
    }
  }
  return differing;
}

Fields main_fields(const SummaryRow& row) {
  const Metrics& metrics = row.metrics;
  Fields fields = {{"embedder", embedder_cell(row)},
                   {"rule", row.method.rule},
                   {"train size", to_string(row.method.size)},
                   {"test size", to_string(row.test_size)},
                   {"images", std::to_string(metrics.images)},
                   {"classified", percent(metrics.classified_share)},
                   {"accuracy", percent(metrics.accuracy)},
                   {"95% interval", percent_range(metrics.accuracy_interval)},
                   {"balanced", percent(metrics.balanced_accuracy)},
                   {"precision", percent(metrics.precision)},
                   {"recall", percent(metrics.recall)},
                   {"F1", percent(metrics.f1)},
                   {"AUC", decimal(metrics.auc, 4)}};
  if (!row.test_dataset.empty())
    fields.insert(fields.begin() + 2,
                  {{"trained on", row.method.train_dataset}, {"tested on", row.test_dataset}});
  return fields;
}

}  // namespace

Table merge_runs(std::span<const Results> runs, bool in_full) {
  std::vector<Fields> settings(runs.size());
  std::ranges::transform(runs, settings.begin(), plain_settings);
  Table table{"Rates in %; sizes count images a class", differing_settings(settings)};
  if (runs.size() > 1) table.header.insert(table.header.begin(), "file");
  table.text_columns = table.header.size() + 2;
  table.name = "all-runs";

  std::vector<Fields> lines;
  for (std::size_t r = 0; r < runs.size(); ++r) {
    for (const SummaryRow& row : runs[r].summary) {
      Fields line = in_full ? fields_of(row) : main_fields(row);
      for (const Field& field : line) {
        if (std::ranges::count(table.header, field.name) == 0) table.header.push_back(field.name);
      }
      line.push_back({"file", runs[r].source.native()});
      line.insert(line.end(), settings[r].begin(), settings[r].end());
      lines.push_back(std::move(line));
    }
    add_substitute_notes(table, runs[r]);
    for (const std::string& note : cautions(runs[r]))
      table.notes.push_back(fmt::format("{}: {}", runs[r].source, note));
  }
  for (const Fields& line : lines) {
    table.rows.emplace_back();
    for (const std::string& name : table.header) table.rows.back().push_back(cell_in(line, name));
  }
  return table;
}

}  // namespace anfe
