#include "anfe/dataset/manifest.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "anfe/base/file.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"
#include "layouts.hpp"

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
  if (!name.starts_with("../")) return (folder_ / name).lexically_normal();
  const fs::path absolute = (real_folder_ / name).lexically_normal();
  return folder_.is_absolute() ? absolute : absolute.lexically_relative(working_folder_);
}

std::string TablePaths::to_cell(const std::string& path) const {
  const fs::path absolute = (working_folder_ / path).lexically_normal();
  const fs::path inside = absolute.lexically_relative((working_folder_ / folder_).lexically_normal());
  return path_cell(inside.native().starts_with("../") ? absolute.lexically_relative(real_folder_) : inside);
}

Listing list_manifest(const fs::path& file, bool needs_labels) {
  std::vector<ColumnNames> required = {path_column};
  if (needs_labels) required.push_back(label_column);
  CsvReader rows(file, required);
  Listing listing{.layout = "a manifest"};
  if (const auto label = rows.column(label_column))
    listing.layout += ", labelled by the column " + rows.header()[*label];
  if (const auto person = rows.column(person_column))
    listing.persons_from = "the column " + rows.header()[*person];
  for_each_sample(rows, file.parent_path(), {},
                  [&](Sample&& sample) { listing.samples.push_back(std::move(sample)); });
  return listing;
}

std::vector<Sample> read_manifest(const fs::path& file, bool needs_labels) {
  return list_manifest(file, needs_labels).samples;
}

void for_each_sample(CsvReader& rows, const fs::path& folder, const std::vector<std::string>& extra_names,
                     const std::function<void(Sample&&)>& visit) {
  const TablePaths paths(folder);
  const auto path = rows.column(path_column), label = rows.column(label_column),
             person = rows.column(person_column), split = rows.column({"split"}),
             fold = rows.column({"fold"}), subject = rows.column({"face"});
  const auto value = [&](std::optional<std::size_t> column) {
    return means_nothing(rows.cell(column)) ? "" : rows.cell(column);
  };
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < rows.header().size(); ++i) {
    const bool own = i == path || i == label || i == person || i == split || i == fold || i == subject;
    if (!own && !rows.header()[i].empty() && std::ranges::count(extra_names, rows.header()[i]) == 0)
      others.push_back(i);
  }

  bool saw_unknown_label = false;
  while (rows.next()) {
    if (rows.cell(path).empty()) throw Error("{}: the path is empty", rows.where());
    Sample sample{.path = paths.from_cell(rows.cell(path)),
                  .label = parse_label(rows.cell(label)),
                  .subject_in_centre = lower_case(rows.cell(subject)) == "central",
                  .fold = value(fold).empty() ? std::nullopt : read_fold(rows, fold),
                  .person = read_person(rows.cell(person)),
                  .split = value(split)};
    for (const std::size_t i : others) {
      // In a column of the user's own, "NA" may be North America.
      const std::string& name = rows.header()[i];
      if (rows.cell(i).empty() || (means_nothing(rows.cell(i)) && is_reserved_column(name))) continue;
      sample.columns.emplace(name, name == "duplicate_of" ? paths.from_cell(rows.cell(i)) : rows.cell(i));
    }
    if (sample.label == Label::unknown && !value(label).empty()) {
      sample.columns["label_before"] = value(label);
      if (!std::exchange(saw_unknown_label, true))
        note("{}: '{}' is neither female nor male; such labels count as none", rows.where(), value(label));
    }
    visit(std::move(sample));
  }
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
