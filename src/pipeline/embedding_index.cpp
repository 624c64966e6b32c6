#include "embedding_index.hpp"

#include "anfe/dataset/manifest.hpp"
#include "anfe/pipeline/json_forms.hpp"

namespace anfe {
namespace {

std::vector<std::string> outcome_cells(const Outcome& outcome) {
  const Detection& detection = outcome.detection;
  std::vector<std::string> cells = {outcome.digest.empty() ? "" : digest_cell(outcome.digest),
                                    to_string(detection.status), detection.reason, detection.detector};
  if (outcome.ok()) {
    Json face;
    add_face(face, detection.faces.front(), true);
    for (const Json& side : face["box"]) cells.push_back(to_text(side));
    cells.insert(cells.end(), {to_text(face["score"]), to_text(face.value("rotation", 0)),
                               face.contains("square_box") ? "1" : "0",
                               face.contains("landmarks") ? to_text(face["landmarks"]) : ""});
  }
  cells.resize(outcome_columns.size() - 2);
  if (outcome.picture) cells.back() = to_string(*outcome.picture);
  return cells;
}

}  // namespace

std::string index_text(const EmbeddedDataset& embedded, const Rows& rows, Shard shard,
                       const fs::path& folder) {
  const auto cells = [&](std::size_t i) {
    std::vector<std::string> all = outcome_cells(embedded.outcomes[rows[i]]);
    all.insert(all.begin(), {std::to_string(i), std::to_string(rows[i] * shard.count + shard.index)});
    return all;
  };
  return manifest_text(samples_at(embedded.samples(), rows), folder, {outcome_columns, cells});
}

void read_index(const fs::path& file, const std::function<void(IndexEntry&&)>& visit) {
  std::vector<ColumnNames> required = {path_column};
  for (const std::string& name : outcome_columns) required.push_back({name});
  required.pop_back();  // the first release wrote no picture_hash
  CsvReader rows(file, required);
  std::map<std::string_view, std::optional<std::size_t>> columns;
  for (const std::string& name : outcome_columns) columns[name] = rows.column({name});
  const auto cell = [&](std::string_view name) -> const std::string& { return rows.cell(columns[name]); };
  const auto number = [&](std::string_view name, double lowest = -1e9) {
    const auto value = rows.number(columns[name]);
    if (!value || *value < lowest || *value > 1e9)
      throw Error("{}: '{}' is empty or out of range", rows.where(), name);
    return *value;
  };

  for_each_sample(rows, file.parent_path(), outcome_columns, [&](Sample&& sample) {
    Json record = Json::object();
    record.get_ref<Json::object_t&>().reserve(outcome_columns.size());
    record["digest"] = cell("digest").substr(cell("digest").find(':') + 1);
    for (const char* name : {"status", "reason", "detector"}) record[name] = cell(name);
    if (cell("status") == to_string(Status::ok)) {
      record["box"] = {number("x"), number("y"), number("width"), number("height")};
      record["score"] = number("score");
      record["rotation"] = static_cast<int>(number("rotation"));
      record["square_box"] = number("square_box") != 0;
      for (const std::string_view value : split(cell("landmarks"), "[], "))
        record["landmarks"].push_back(parse_number(value).value_or(0));
    }
    Outcome outcome;
    try {
      outcome = outcome_from_json(record);
      if (!cell("picture_hash").empty()) outcome.picture = parse_picture_hash(cell("picture_hash"));
    } catch (const std::exception& error) {
      throw Error("{}: {}", rows.where(), error.what());
    }
    visit({std::move(sample), std::move(outcome), static_cast<std::size_t>(number("row", 0)),
           static_cast<std::size_t>(number("dataset_row", 0))});
  });
}

}  // namespace anfe
