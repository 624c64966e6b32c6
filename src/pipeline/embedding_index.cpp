#include "embedding_index.hpp"

#include "anfe/dataset/manifest.hpp"

namespace anfe {
namespace {

const std::vector<std::string> extra_names = {"row",      "dataset_row", "digest",     "status",   "reason",
                                              "detector", "x",           "y",          "width",    "height",
                                              "score",    "rotation",    "square_box", "landmarks"};

/// The digest gets a prefix, or spreadsheets and pandas would take some for numbers.
constexpr std::string_view digest_prefix = "sha256:";

std::vector<std::string> outcome_cells(const Outcome& outcome) {
  const Detection& detection = outcome.detection;
  std::vector<std::string> cells = {outcome.digest.empty() ? "" : std::string(digest_prefix) + outcome.digest,
                                    to_string(detection.status), detection.reason, detection.detector};
  if (outcome.ok()) {
    Json face;
    add_face(face, detection.faces.front(), true);
    for (const Json& side : face["box"]) cells.push_back(to_text(side));
    cells.insert(cells.end(), {to_text(face["score"]), to_text(face.value("rotation", 0)),
                               face.contains("square_box") ? "1" : "0",
                               face.contains("landmarks") ? to_text(face["landmarks"]) : ""});
  }
  cells.resize(extra_names.size() - 2);
  return cells;
}

}  // namespace

std::string index_text(const EmbeddedDataset& embedded, const Rows& rows, Shard shard,
                       const fs::path& folder) {
  std::vector<Sample> samples;
  samples.reserve(rows.size());
  for (const std::size_t row : rows) samples.push_back(embedded.samples()[row]);
  const auto cells = [&](std::size_t i) {
    std::vector<std::string> all = outcome_cells(embedded.outcomes[rows[i]]);
    all.insert(all.begin(), {std::to_string(i), std::to_string(rows[i] * shard.count + shard.index)});
    return all;
  };
  return manifest_text(samples, folder, {extra_names, cells});
}

void read_index(const fs::path& file, const std::function<void(IndexEntry&&)>& visit) {
  std::vector<ColumnNames> required = {path_column};
  for (const std::string& name : extra_names) required.push_back({name});
  CsvReader rows(file, required);
  std::map<std::string_view, std::optional<std::size_t>> columns;
  for (const std::string& name : extra_names) columns[name] = rows.column({name});
  const auto cell = [&](std::string_view name) -> const std::string& { return rows.cell(columns[name]); };
  const auto number = [&](std::string_view name, double lowest = -1e9) {
    const auto value = rows.number(columns[name]);
    if (!value || *value < lowest || *value > 1e9)
      throw Error("{}: '{}' is empty or out of range", rows.where(), name);
    return *value;
  };

  for_each_sample(rows, file.parent_path(), extra_names, [&](Sample&& sample) {
    const auto* status = find_named(status_names, cell("status"));
    if (!status) throw Error("{}: unknown status '{}'", rows.where(), cell("status"));
    Outcome outcome{cell("digest").substr(std::min(cell("digest").size(), digest_prefix.size())),
                    {status->value, cell("reason"), cell("detector")}};
    if (outcome.ok()) {
      Face face{.box = cv::Rect2d(number("x"), number("y"), number("width"), number("height")),
                .score = static_cast<float>(number("score")),
                .style = number("square_box") != 0 ? BoxStyle::square : BoxStyle::tall,
                .turns = (static_cast<int>(number("rotation")) / 90) & 3};
      if (const auto values = split(cell("landmarks"), "[], "); values.size() == 10) {
        face.landmarks.emplace();
        for (std::size_t i = 0; i < 5; ++i) {
          (*face.landmarks)[i] = cv::Point2d(parse_number(values[2 * i]).value_or(0),
                                             parse_number(values[2 * i + 1]).value_or(0));
        }
      }
      outcome.detection.faces = {face};
    }
    visit({std::move(sample), std::move(outcome), static_cast<std::size_t>(number("row", 0)),
           static_cast<std::size_t>(number("dataset_row", 0))});
  });
}

}  // namespace anfe
