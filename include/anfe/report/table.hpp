#pragma once

#include <string>
#include <vector>

#include "anfe/base/json.hpp"
#include "anfe/base/names.hpp"

namespace anfe {

struct Table {
  std::string title;
  std::vector<std::string> header;
  std::size_t text_columns = 1;  ///< these come first; the others are numbers, set to the right
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> notes;
};

enum class TableFormat { text, csv, markdown, latex };
inline constexpr Named<TableFormat> table_format_names[] = {{"table", TableFormat::text},
                                                            {"csv", TableFormat::csv},
                                                            {"markdown", TableFormat::markdown},
                                                            {"latex", TableFormat::latex}};

/// Whatever the cells hold comes out as text in that format. CSV has no title and no notes.
std::string render(const Table& table, TableFormat format);
std::string render(const std::vector<Table>& tables, TableFormat format);

std::string render_html(const Table& table);

/// A rate from a results file as "95.85", or "-" for null.
std::string percent(const Json& rate, int decimals = 2);
std::string decimal(const Json& number, int decimals);
std::string percent_range(const Json& interval);
std::string p_value(const Json& p);

/// A value as a cell: text as it is, lists joined by commas, null as nothing.
std::string plain(const Json& value);

}  // namespace anfe
