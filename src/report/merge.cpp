#include <algorithm>

#include "anfe/experiment/summary.hpp"
#include "anfe/report/summary_tables.hpp"

namespace anfe {
namespace {

/// The run's settings as plain values by name. The model's have "train_" before theirs.
Json flat_settings(const Results& run) {
  Json flat = Json::object();
  const auto add = [&](const std::string& prefix, const Json& settings) {
    for (const auto& [key, value] : settings.items()) {
      if (!value.is_object() && key != "sizes") flat[prefix + key] = plain(value);
    }
  };
  const Json& settings = run.head.at("settings");
  add("", settings);
  add("train_", settings.value("model_settings", Json::object()));
  return flat;
}

/// A model's setting gets no column of its own where it only repeats the evaluation's.
std::vector<std::string> differing_keys(const std::vector<Json>& settings) {
  std::vector<std::string> keys;
  const auto column = [&](const std::string& key) {
    std::vector<std::string> cells(settings.size());
    std::ranges::transform(settings, cells.begin(), [&](const Json& flat) { return flat.value(key, ""); });
    return cells;
  };
  for (const Json& flat : settings) {
    for (const auto& entry : flat.items()) {
      const std::string& key = entry.key();
      const std::vector<std::string> cells = column(key);
      const bool varies = std::ranges::count(cells, cells.front()) != std::ssize(cells);
      const bool repeats = key.starts_with("train_") && cells == column(key.substr(6));
      if (varies && !repeats && std::ranges::count(keys, key) == 0) keys.push_back(key);
    }
  }
  return keys;
}

Json every_field(const Json& row) {
  Json cells = Json::object();
  for (const auto& [key, value] : row.items()) {
    if (key.ends_with("_interval")) {
      cells[key + "_low"] = value.is_null() ? "" : plain(value.at(0));
      cells[key + "_high"] = value.is_null() ? "" : plain(value.at(1));
    } else if (key == "repeats") {
      for (const char* field : {"accuracy_mean", "accuracy_sd"})
        cells[std::string("repeats_") + field] = plain(value.at(field));
    } else if (!value.is_structured()) {
      cells[key] = plain(value);
    }
  }
  return cells;
}

Json main_fields(const Json& row) {
  return {{"embedder", embedder_cell(row)},
          {"rule", row.at("rule")},
          {"train size", row.at("train_size")},
          {"test size", row.at("test_size")},
          {"images", plain(row.at("images"))},
          {"classified", percent(row.at("classified_share"))},
          {"accuracy", percent(row.at("accuracy"))},
          {"95% interval", percent_range(row.at("accuracy_interval"))},
          {"balanced", percent(row.at("balanced_accuracy"))},
          {"precision", percent(row.at("precision"))},
          {"recall", percent(row.at("recall"))},
          {"F1", percent(row.at("f1"))},
          {"AUC", decimal(row.at("auc"), 4)}};
}

/// What a reader must know before quoting the run's figures.
std::vector<std::string> cautions(const Results& run) {
  std::vector<std::string> notes = notes_on_swapped_labels(run);
  const Json seen = run.head.value("trained_on", Json::object());
  if (!seen.value("left_out", true) && (seen.at("images") > 0 || seen.at("further_images_of_persons") > 0))
    notes.emplace_back("Its figures include images or persons that the model was trained on.");
  if (run.head.at("settings").value("shuffled_labels", false))
    notes.emplace_back("Its labels were shuffled.");
  return notes;
}

}  // namespace

Table merge_runs(std::span<const Results> runs, bool in_full) {
  std::vector<Json> settings(runs.size());
  std::ranges::transform(runs, settings.begin(), flat_settings);
  Table table{"Rates in %; sizes count images a class", differing_keys(settings)};
  if (runs.size() > 1) table.header.insert(table.header.begin(), "file");
  table.text_columns = table.header.size() + 2;

  std::vector<Json> lines;
  for (std::size_t r = 0; r < runs.size(); ++r) {
    for (const Json& row : runs[r].head.at("summary")) {
      const Json fields = in_full ? every_field(row) : main_fields(row);
      for (const auto& entry : fields.items()) {
        if (std::ranges::count(table.header, entry.key()) == 0) table.header.push_back(entry.key());
      }
      Json& line = lines.emplace_back(settings[r]);
      line["file"] = runs[r].source;
      line.update(fields);
    }
    add_substitute_notes(table, runs[r]);
    for (const std::string& note : cautions(runs[r]))
      table.notes.push_back(fmt::format("{}: {}", runs[r].source, note));
  }
  for (const Json& line : lines) {
    table.rows.emplace_back();
    for (const std::string& key : table.header) table.rows.back().push_back(line.value(key, ""));
  }
  return table;
}

}  // namespace anfe
