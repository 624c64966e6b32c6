#include "anfe/dataset/manifest.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "anfe/base/file.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/vector_index.hpp"
#include "folders.hpp"
#include "layouts.hpp"
#include "manifest_columns.hpp"
#include "unicode.hpp"

namespace anfe {
namespace {

std::optional<int> read_fold(const CsvReader& rows, std::optional<std::size_t> column) {
  const auto fold = rows.number(column);
  if (!fold) return std::nullopt;
  if (*fold < 0 || *fold > 1e6 || *fold != std::floor(*fold)) {
    throw Error("{}: the fold '{}' is not a whole number from 0", rows.where(), rows.cell(column));
  }
  return static_cast<int>(*fold);
}

/// Empty for the marks of an unknown person, which would else all be one.
std::string read_person(const std::string& cell) {
  const bool unknown =
      means_nothing(cell) || lower_case(cell) == "unknown" || cell == "?" || parse_integer(cell) == -1;
  return unknown ? "" : cell;
}

/// The manifest's own columns and how each is written.
struct Field {
  std::string name;
  std::string (*cell)(const Sample&);
};

const Field optional_fields[] = {
    {"person", [](const Sample& s) { return s.person; }},
    {"split", [](const Sample& s) { return s.split; }},
    {"fold", [](const Sample& s) { return s.fold ? std::to_string(*s.fold) : ""; }},
    {"face", [](const Sample& s) { return std::string(s.subject_in_centre ? "central" : ""); }},
};

/// Turns the current row of a table into a sample.
class RowReader {
 public:
  RowReader(const CsvReader& rows, const fs::path& folder, const DatasetOptions& options)
      : columns(rows, options), rows_(rows), paths_(folder), label_of_(options.labels) {}

  /// Its path is empty if the table has none. The columns in `skipped` are left out.
  Sample read(const std::vector<std::string>& skipped) const {
    if (columns.of("path") && cell("path").empty()) throw Error("{}: the path is empty", rows_.where());
    Sample sample{.path = columns.of("path") ? paths_.from_cell(cell("path")) : "",
                  .label = label_of_(cell("label")),
                  .subject_in_centre = lower_case(cell("face")) == "central",
                  .fold = value("fold").empty() ? std::nullopt : read_fold(rows_, columns.of("fold")),
                  .person = read_person(cell("person")),
                  .split = value("split")};
    for (std::size_t i = 0; i < rows_.header().size(); ++i) {
      const std::string &name = columns.kept_name(i), &text = rows_.cell(i);
      if (name.empty() || text.empty() || std::ranges::count(skipped, name) > 0) continue;
      // In a column of the user's own, "NA" may be North America.
      if (means_nothing(text) && is_reserved_column(name)) continue;
      sample.columns.emplace(name, name == "duplicate_of" ? paths_.from_cell(text) : text);
    }
    if (sample.label == Label::unknown && !value("label").empty())
      sample.columns["label_before"] = value("label");
    label_of_.complete(sample);
    return sample;
  }

  const ManifestColumns columns;

 private:
  const std::string& cell(const std::string& field) const { return rows_.cell(columns.of(field)); }
  std::string value(const std::string& field) const { return means_nothing(cell(field)) ? "" : cell(field); }

  const CsvReader& rows_;
  TablePaths paths_;
  LabelReader label_of_;
};

Listing list_rows(CsvReader& rows, const RowReader& reader, const std::string& layout,
                  const std::vector<std::string>& skipped = {}) {
  Listing listing{.layout = layout};
  while (rows.next()) listing.samples.push_back(reader.read(skipped));
  if (const auto person = reader.columns.of("person"))
    listing.persons_from = "the column " + rows.header()[*person];
  if (const auto label = reader.columns.of("label")) {
    listing.layout += ", labelled by the column " + rows.header()[*label];
    listing.advice = advice_on_class_names(listing.samples);
  } else {
    listing.advice = reader.columns.advice_on("label");
  }
  return listing;
}

/// Many tables have only the names of images that lie in `images`, or in a folder named like the table. That
/// holds if none of the first is beside the table, and all of them are in one such folder.
void look_in_image_folder(const fs::path& table, Listing& listing) {
  constexpr std::size_t most_tried = 20;
  const auto tried = std::span(listing.samples).first(std::min(most_tried, listing.samples.size()));
  const fs::path home = (table.parent_path() / ".").lexically_normal();
  const auto moved_to = [&](const fs::path& folder, const Sample& sample) {
    return existing_spelling((folder / fs::path(sample.path).lexically_relative(home)).lexically_normal());
  };
  const auto found_in = [&](const fs::path& folder) {
    std::error_code ignored;
    return std::ranges::count_if(
        tried, [&](const Sample& sample) { return fs::is_regular_file(moved_to(folder, sample), ignored); });
  };
  if (tried.empty() || found_in(home) > 0) return;
  std::vector<fs::path> fitting;
  for (const fs::path& subfolder : list_subfolders(home)) {
    if (!is_heap_name(subfolder.filename()) && subfolder.filename() != table.stem()) continue;
    const fs::path folder = descend(subfolder, {subfolder.filename()});
    if (found_in(folder) == std::ssize(tried)) fitting.push_back(folder);
  }
  if (fitting.size() != 1) return;
  for (Sample& sample : listing.samples) sample.path = moved_to(fitting.front(), sample);
  listing.remarks.push_back(fmt::format("the images are in {}", fitting.front().lexically_relative(home)));
}

}  // namespace

bool means_nothing(const std::string& cell) {
  static const std::set<std::string> markers = {"",    "NA",   "N/A",  "n/a",  "#N/A", "NaN",
                                                "nan", "NULL", "null", "None", "-"};
  return markers.contains(cell);
}

TablePaths::TablePaths(const fs::path& folder)
    : folder_(folder),
      real_folder_(fs::weakly_canonical(fs::current_path() / folder)),
      working_folder_(fs::current_path()) {}

std::string TablePaths::from_cell(const std::string& cell) const {
  std::string name = cell;
  std::error_code ignored;
  if (name.find('\\') != std::string::npos && !fs::exists(folder_ / name, ignored)) {
    std::ranges::replace(name, '\\', '/');  // saved on Windows
  }
  if (!name.starts_with("../")) return existing_spelling((folder_ / name).lexically_normal());
  const fs::path absolute = (real_folder_ / name).lexically_normal();
  return existing_spelling(folder_.is_absolute() ? absolute : absolute.lexically_relative(working_folder_));
}

std::string TablePaths::to_cell(const std::string& path) const {
  const fs::path absolute = (working_folder_ / path).lexically_normal();
  const fs::path inside = absolute.lexically_relative((working_folder_ / folder_).lexically_normal());
  return path_cell(inside.native().starts_with("../") ? absolute.lexically_relative(real_folder_) : inside);
}

Listing list_manifest(const fs::path& file, const DatasetOptions& options) {
  CsvReader rows = open_manifest(file, options.columns);
  const RowReader reader(rows, file.parent_path(), options);
  if (!reader.columns.of("path")) throw Error("{}: {}", file, reader.columns.advice_on("path"));
  Listing listing = list_rows(rows, reader, "a manifest");
  look_in_image_folder(file, listing);
  return listing;
}

Listing list_index(const fs::path& file, const DatasetOptions& options) {
  CsvReader rows = open_manifest(file, options.columns);
  const bool is_from_anfe = rows.column({"dataset_row"}).has_value();
  Listing listing = list_rows(rows, RowReader(rows, file.parent_path(), options), "vectors made elsewhere",
                              is_from_anfe ? outcome_columns : std::vector<std::string>());
  for (std::size_t row = 0; row < listing.samples.size(); ++row) {
    std::string& path = listing.samples[row].path;
    if (path.empty()) path = file.parent_path() / fmt::format("row {}", row);
  }
  return listing;
}

std::vector<Sample> read_manifest(const fs::path& file, const DatasetOptions& options) {
  return list_manifest(file, options).samples;
}

void for_each_sample(CsvReader& rows, const fs::path& folder, const std::vector<std::string>& extra_names,
                     const std::function<void(Sample&&)>& visit) {
  const RowReader reader(rows, folder, {});
  while (rows.next()) visit(reader.read(extra_names));
}

std::string manifest_text(const std::vector<Sample>& samples, const fs::path& folder,
                          const ExtraColumns& extra) {
  std::vector<std::string> cells = {"path", "label"};
  std::vector<const Field*> fields;
  for (const Field& field : optional_fields) {
    if (std::ranges::all_of(samples, [&](const Sample& sample) { return field.cell(sample).empty(); }))
      continue;
    fields.push_back(&field);
    cells.push_back(field.name);
  }
  std::set<std::string> others;
  for (const Sample& sample : samples) {
    for (const auto& column : sample.columns) others.insert(column.first);
  }
  for (const std::string& name : extra.names) others.erase(name);
  cells.insert(cells.end(), others.begin(), others.end());
  cells.insert(cells.end(), extra.names.begin(), extra.names.end());

  const TablePaths paths(folder);
  std::string text = csv_line(cells);
  for (const Sample& sample : samples) {
    cells = {paths.to_cell(sample.path), to_string(sample.label)};
    for (const Field* field : fields) cells.push_back(field->cell(sample));
    for (const std::string& name : others) {
      const std::string& cell = sample.cell(name);
      cells.push_back(name == "duplicate_of" && !cell.empty() ? paths.to_cell(cell) : cell);
    }
    if (extra.cells) std::ranges::move(extra.cells(&sample - samples.data()), std::back_inserter(cells));
    text += csv_line(cells);
  }
  return text;
}

void write_manifest(const fs::path& file, const std::vector<Sample>& samples) {
  write_file(file, manifest_text(samples, file.parent_path()));
}

}  // namespace anfe
