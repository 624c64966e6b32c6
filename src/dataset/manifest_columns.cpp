#include "manifest_columns.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/class_names.hpp"
#include "anfe/dataset/manifest.hpp"
#include "json_lines.hpp"

namespace anfe {
namespace {

/// The fields that are members of `Sample`, with their usual columns.
const std::map<std::string, ColumnNames>& own_fields() {
  static const std::map<std::string, ColumnNames> fields = {
      {"path", path_column}, {"label", label_column}, {"person", person_column},
      {"split", {"split"}},  {"fold", {"fold"}},      {"face", {"face"}}};
  return fields;
}

ColumnNames names_for(const std::string& field, const ColumnChoice& choice) {
  return choice.contains(field) ? ColumnNames{choice.at(field)} : own_fields().at(field);
}

std::string columns_in_words(std::vector<std::string> header) {
  std::erase(header, "");
  return fmt::format("{:.400}", printable(join(header)));
}

/// The column whose first cells name image files, if there is one.
std::optional<std::size_t> find_paths_by_content(CsvReader rows) {
  constexpr int rows_tried = 20;
  std::set<std::size_t> found;
  for (int row = 0; row < rows_tried && rows.next(); ++row) {
    for (std::size_t i = 0; i < rows.header().size(); ++i) {
      const bool is_url = rows.cell(i).find("://") != std::string::npos;
      if (has_image_extension(rows.cell(i)) && !is_url) found.insert(i);
    }
  }
  return found.size() == 1 ? std::optional(*found.begin()) : std::nullopt;
}

/// A column with a label's name, and what it holds.
struct LabelCandidate {
  std::size_t column;
  std::vector<Label> labels;
  std::size_t filled = 0;
  std::size_t words = 0;  ///< female, male and the like
  std::size_t known = 0;  ///< those, and the user's class names

  bool is_mostly_words() const { return 2 * words > filled; }
  auto rank() const { return std::tuple(is_mostly_words(), 2 * known > filled, known > 0); }

  bool contradicts(const LabelCandidate& other) const {
    const auto agree = [](Label a, Label b) { return a == b || a == Label::unknown || b == Label::unknown; };
    return !std::ranges::equal(labels, other.labels, agree);
  }
};

void read_candidates(CsvReader rows, const LabelReader& label_of, std::vector<LabelCandidate>& candidates) {
  while (rows.next()) {
    for (LabelCandidate& candidate : candidates) {
      const std::string& cell = rows.cell(candidate.column);
      candidate.labels.push_back(label_of(cell));
      candidate.filled += !means_nothing(cell);
      candidate.words += parse_label(cell) != Label::unknown;
      candidate.known += candidate.labels.back() != Label::unknown;
    }
  }
}

/// A table may have a number under `label`, and the word under `gender`. Then the content decides.
std::optional<std::size_t> find_labels(const CsvReader& rows, const ClassNames& class_names) {
  const auto own = rows.column({"label"});
  if (own && rows.column({"label_before"})) return own;  // ANFE has written it
  std::vector<LabelCandidate> candidates;
  for (const std::string_view name : {"gender", "sex", "label", "class"}) {
    if (const auto column = rows.column({name})) candidates.push_back({*column});
  }
  if (candidates.size() < 2) return rows.column(label_column);

  read_candidates(rows, LabelReader(class_names), candidates);
  const auto is_own_with_words = [&](const LabelCandidate& c) {
    return c.column == own && c.is_mostly_words();
  };
  if (std::ranges::any_of(candidates, is_own_with_words)) return own;
  const LabelCandidate& best = *std::ranges::max_element(candidates, {}, &LabelCandidate::rank);
  for (const LabelCandidate& other : candidates) {
    if (other.rank() != best.rank() || !other.contradicts(best)) continue;
    throw Error("{}: the columns {} and {} give different labels; choose one with `columns` label=NAME",
                rows.where(), rows.header()[best.column], rows.header()[other.column]);
  }
  return best.column;
}

}  // namespace

CsvReader open_table(const fs::path& file, const std::vector<ColumnNames>& required) {
  if (lower_case(file.extension().native()) != ".jsonl") return {file, required};
  return {json_lines_as_csv(file), file.native() + " as a table", required};
}

bool has_column(const fs::path& table, const ColumnNames& names) try {
  open_table(table, {names});
  return true;
} catch (const NoHeader&) {
  return false;
}

CsvReader open_manifest(const fs::path& file, const ColumnChoice& choice) {
  const ColumnNames path = names_for("path", choice), label = names_for("label", choice);
  const std::vector<ColumnNames> signs[] = {{path, label}, {path}, {label}, {path_column}, {label_column}};
  for (const std::vector<ColumnNames>& required : signs) {
    try {
      return open_table(file, required);
    } catch (const NoHeader&) {
      continue;
    }
  }
  if (fs::file_size(file) == 0) throw Error("{}: the file is empty", file);
  throw Error(
      "{}: found no header row with the columns path, label. The first row has: {}. If that is the header, "
      "choose its columns with `columns` path=NAME,label=NAME",
      file, columns_in_words(open_table(file, {}).header()));
}

ManifestColumns::ManifestColumns(const CsvReader& rows, const DatasetOptions& options)
    : header_(rows.header()) {
  std::set<std::size_t> chosen;
  for (const auto& [field, name] : options.columns) {
    const auto column = rows.column({name});
    if (!column) {
      throw UsageError("{}: `columns` names '{}', but the columns are {}", rows.where(), name,
                       columns_in_words(header_));
    }
    columns_[field] = *column;
    chosen.insert(*column);
  }
  for (const auto& [field, usual] : own_fields()) {
    if (columns_.contains(field)) continue;
    std::optional<std::size_t> column =
        field == "label" ? find_labels(rows, options.labels) : rows.column(usual);
    if (!column && field == "path") column = find_paths_by_content(rows);
    if (column && !chosen.contains(*column)) columns_[field] = *column;
  }
  name_kept_columns();
}

/// A manifest that is written later has each field under its own name, so another column of that name
/// must make way.
void ManifestColumns::name_kept_columns() {
  for (const std::string& name : header_) {
    const bool is_row_number = name.starts_with("unnamed:");  // as pandas calls a column without a name
    const bool makes_way = own_fields().contains(name) || columns_.contains(name);
    kept_names_.push_back(is_row_number ? "" : makes_way ? "source_" + name : name);
  }
  for (const auto& [field, column] : columns_)
    kept_names_[column] = own_fields().contains(field) ? "" : field;
}

std::optional<std::size_t> ManifestColumns::of(const std::string& field) const {
  const auto found = columns_.find(field);
  return found == columns_.end() ? std::nullopt : std::optional(found->second);
}

std::string ManifestColumns::advice_on(const std::string& field) const {
  return fmt::format("it is not clear which column has the {0}s; choose among {1} with `columns` {0}=NAME",
                     field, columns_in_words(header_));
}

}  // namespace anfe
