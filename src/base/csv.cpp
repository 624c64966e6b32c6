#include "anfe/base/csv.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/file.hpp"
#include "anfe/base/file_kind.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

constexpr int max_rows_above_header = 50;

/// Apostrophes in front count too, so that adding one and taking it off always restores the cell.
bool needs_guard(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(cell[first]) != std::string_view::npos &&
         !parse_number(cell.substr(first));
}

bool all_empty(const std::vector<std::string>& cells, std::size_t from = 0) {
  return std::all_of(cells.begin() + std::min(from, cells.size()), cells.end(),
                     [](const std::string& cell) { return cell.empty(); });
}

/// An archive or a video is named for what it is, whatever its size.
std::string read_table(const fs::path& path) {
  std::string start(signature_bytes, '\0');
  start.resize(InputFile(path).read(start));
  if (const std::string_view kind = foreign_kind(start); !kind.empty())
    throw Error("{}: it is {}", path, kind);
  return read_file(path, max_csv_bytes);
}

}  // namespace

std::string column_name(std::string_view cell) {
  std::string name = lower_case(trim(cell));
  std::ranges::replace(name, ' ', '_');
  return name;
}

CsvReader::CsvReader(std::string text, std::string source, const std::vector<ColumnNames>& required)
    : text_(std::move(text)), source_(std::move(source)) {
  if (text_.find('\0') != std::string::npos)
    throw Error("{}: not UTF-8 text; save it as 'CSV UTF-8'", source_);
  if (!find_header(required)) {
    std::vector<std::string> names;
    names.reserve(required.size());
    for (const ColumnNames& column_names : required) names.emplace_back(column_names.front());
    throw NoHeader("{}: found no header row with the columns {}", source_, join(names));
  }
  std::set<std::string_view> seen;
  for (const std::string& name : header_) {
    if (!name.empty() && !seen.insert(name).second)
      throw Error("{}: the column '{}' stands twice", where(), name);
  }
}

CsvReader::CsvReader(const fs::path& path, const std::vector<ColumnNames>& required)
    : CsvReader(read_table(path), path.native(), required) {}

bool CsvReader::find_header(const std::vector<ColumnNames>& required) {
  for (const char separator : {',', ';', '\t', '|'}) {
    separator_ = separator;
    position_ = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (int rows = 0; rows < max_rows_above_header && read_row(); rows += all_empty(cells_) ? 0 : 1) {
      header_as_written_ = cells_;
      header_.clear();
      for (const std::string& name : cells_) header_.push_back(column_name(name));
      if (std::ranges::all_of(required,
                              [&](const ColumnNames& names) { return column(names).has_value(); })) {
        return true;
      }
    }
  }
  return false;
}

std::optional<std::size_t> CsvReader::column(const ColumnNames& names) const {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(header_, name);
    if (found != header_.end()) return found - header_.begin();
  }
  return std::nullopt;
}

std::string CsvReader::read_quoted() {
  std::string content;
  for (;;) {
    const std::size_t quote = text_.find('"', ++position_);
    content.append(text_, position_, quote - position_);
    quote_left_open_ = quote == std::string::npos;
    position_ = quote_left_open_ ? text_.size() : quote + 1;
    if (text_[position_] != '"') return content;
    content += '"';
  }
}

bool CsvReader::read_row() {
  if (position_ >= text_.size()) return false;
  row_start_ = position_;
  quote_left_open_ = false;
  cells_.clear();
  const auto ends_cell = [this](char c) { return c == separator_ || c == '\n' || c == '\r'; };
  for (bool more = true; more; ++position_) {
    while (text_[position_] == ' ') ++position_;
    std::string content = text_[position_] == '"' ? read_quoted() : "";
    const std::size_t end = std::find_if(text_.begin() + position_, text_.end(), ends_cell) - text_.begin();
    content += trim(std::string_view(text_).substr(position_, end - position_));
    if (content.starts_with('\'') && needs_guard(content)) content.erase(0, 1);
    if (cells_.size() < max_csv_columns) {
      cells_.push_back(std::move(content));
    } else if (!content.empty()) {
      throw TooLarge("{}: more than the limit of {} columns", where(), max_csv_columns);
    }
    position_ = end;
    more = text_[position_] == separator_;
  }
  return true;
}

bool CsvReader::next() {
  while (read_row()) {
    if (quote_left_open_) throw Error("{}: a quotation mark is never closed", where());
    if (all_empty(cells_) || cells_ == header_as_written_) continue;
    if (!all_empty(cells_, header_.size())) {
      throw Error("{}: more cells than the header has; put quotation marks round a cell that holds '{}'",
                  where(), separator_);
    }
    return true;
  }
  return false;
}

const std::string& CsvReader::cell(std::optional<std::size_t> column) const {
  static const std::string empty;
  return column && *column < cells_.size() ? cells_[*column] : empty;
}

std::optional<double> CsvReader::number(std::optional<std::size_t> column) const {
  if (cell(column).empty()) return std::nullopt;
  const auto value = parse_number_cell(cell(column));
  if (!value)
    throw Error("{}: '{}' in the column '{}' is not a number", where(), cell(column), header_[*column]);
  return value;
}

std::string CsvReader::where() const {
  const std::string_view before = std::string_view(text_).substr(0, row_start_);
  const auto breaks = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  return fmt::format("{}, line {}", source_, breaks + 1);
}

std::optional<double> parse_number_cell(std::string text) {
  std::ranges::replace(text, ',', '.');
  const bool percent = text.ends_with('%');
  if (percent) text.pop_back();
  const auto value = parse_number(trim(text));
  return value && percent ? *value / 100 : value;
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    const bool quoted =
        cell.find_first_of(",;\t\"\r\n") != std::string::npos || trim(cell).size() != cell.size();
    if (quoted) line += '"';
    if (needs_guard(cell)) line += '\'';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    if (quoted) line += '"';
  }
  return line + '\n';
}

std::string path_cell(const std::string& path) {
  return needs_guard(path) || path.starts_with(' ') ? "./" + path : path;
}

}  // namespace anfe
