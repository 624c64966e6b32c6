#pragma once

#include <string>
#include <vector>

#include "anfe/base/names.hpp"
#include "anfe/evaluate/metrics.hpp"

namespace anfe {

struct Table {
  std::string title;
  std::vector<std::string> header;
  std::size_t text_columns = 1;  ///< these come first; the others are numbers, set to the right
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> notes;
  std::string name;  ///< says what it shows, as a file's name
};

enum class TableFormat { text, csv, markdown, latex };
inline constexpr Named<TableFormat> table_format_names[] = {{"table", TableFormat::text},
                                                            {"csv", TableFormat::csv},
                                                            {"markdown", TableFormat::markdown},
                                                            {"latex", TableFormat::latex}};

/// In LaTeX, a longer table comes in pieces of this many rows.
inline constexpr std::size_t latex_rows_a_page = 45;

/// Whatever the cells hold comes out as text in that format. CSV has no title and no notes.
std::string render(const Table& table, TableFormat format);
std::string render(const std::vector<Table>& tables, TableFormat format);

std::string render_html(const Table& table);

std::string escape_latex(std::string_view text);

// Each gives "-" for NaN.

/// 0.9585 as "95.85".
std::string percent(double rate, int decimals = 2);
std::string decimal(double number, int decimals);
std::string percent_range(Interval interval);
std::string p_value(double p);

/// "95.85 ± 0.31", or without a deviation "95.85".
std::string percent_with_spread(double mean, double deviation);

}  // namespace anfe
