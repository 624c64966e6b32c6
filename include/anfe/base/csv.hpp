#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "anfe/base/error.hpp"

namespace anfe {

inline constexpr std::uint64_t max_csv_bytes = 1'000'000'000;
inline constexpr std::size_t max_csv_columns = 1'000;

/// The accepted names of one column, in lower case. The first is the one that messages use.
using ColumnNames = std::vector<std::string_view>;

/// A header's cell as `CsvReader` names it: in lower case, with `_` for each space.
std::string column_name(std::string_view cell);

/// No row of a table has the columns that were asked for.
class NoHeader : public Error {
 public:
  using Error::Error;
};

/// Reads a table as spreadsheets save it: separated by commas, semicolons, tabs or bars, with any line
/// ending, and perhaps with a title above the header, empty rows, or spaces around cells.
class CsvReader {
 public:
  /// The header is the first row that has all `required` columns. `source` names the text in messages.
  CsvReader(std::string text, std::string source, const std::vector<ColumnNames>& required);
  CsvReader(const std::filesystem::path& path, const std::vector<ColumnNames>& required);

  /// Each as `column_name` gives it.
  const std::vector<std::string>& header() const { return header_; }
  std::optional<std::size_t> column(const ColumnNames& names) const;

  /// Moves to the next row that is not empty. False at the end.
  bool next();

  /// A cell of the current row; empty if the column is absent or the row is short.
  const std::string& cell(std::optional<std::size_t> column) const;

  /// A cell as a number, with a decimal point or comma; nothing if it is empty. Throws if it is other text.
  std::optional<double> number(std::optional<std::size_t> column) const;

  /// "FILE, line N", for messages about the current row.
  std::string where() const;

 private:
  bool read_row();
  std::string read_quoted();
  bool find_header(const std::vector<ColumnNames>& required);

  std::string text_;
  std::string source_;
  char separator_ = ',';
  std::size_t position_ = 0;
  std::size_t row_start_ = 0;
  bool quote_left_open_ = false;
  std::vector<std::string> header_;
  std::vector<std::string> header_as_written_;
  std::vector<std::string> cells_;
};

/// A number with a decimal point or comma, or a percentage; nothing for other text.
std::optional<double> parse_number_cell(std::string text);

/// One line of CSV. A cell that a spreadsheet would run as a formula gets a leading `'`, which
/// `CsvReader` takes off again.
std::string csv_line(const std::vector<std::string>& cells);

/// The same file under a name that needs no such guard, and that loses no leading space: `./=1+1.jpg`.
std::string path_cell(const std::string& path);

}  // namespace anfe
