#include "anfe/report/table.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "anfe/base/csv.hpp"

namespace anfe {
namespace {

using Row = std::vector<std::string>;

/// In terminal columns, of which a Korean letter takes two. {fmt} knows that when it pads.
std::size_t display_width(const std::string& text) {
  const std::size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:<{}}", text, room) - text.size());
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("\\`*_[]<>|&~$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// The header and the rows, escaped, and padded so that the columns line up.
std::vector<Row> aligned(const Table& table, std::string (*escape)(std::string_view)) {
  std::vector<Row> rows = {table.header};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::size_t width = 3;
    for (Row& row : rows) width = std::max(width, display_width(row[column] = escape(row[column])));
    for (Row& row : rows) {
      row[column].insert(column < table.text_columns ? row[column].size() : 0,
                         width - display_width(row[column]), ' ');
    }
  }
  return rows;
}

std::string as_text(const Table& table) {
  std::string text = table.title.empty() ? "" : printable(table.title) + "\n";
  for (const Row& row : aligned(table, printable)) {
    const std::string line = join(row, "  ");
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  for (const std::string& note : table.notes) text += printable(note) + "\n";
  return text;
}

std::string as_csv(const Table& table) {
  const auto line = [](Row row) {
    for (std::string& cell : row) cell = is_utf8(cell) ? cell : printable(cell);
    return csv_line(row);
  };
  std::string text = line(table.header);
  for (const Row& row : table.rows) text += line(row);
  return text;
}

std::string as_markdown(const Table& table) {
  std::vector<Row> rows = aligned(table, escape_markdown);
  Row rule;
  for (const std::string& name : rows.front()) {
    rule.push_back(std::string(display_width(name) - 1, '-') +
                   (rule.size() < table.text_columns ? "-" : ":"));
  }
  rows.insert(rows.begin() + 1, rule);
  std::string text = table.title.empty() ? "" : escape_markdown(table.title) + "\n\n";
  for (const Row& row : rows) text += "| " + join(row, " | ") + " |\n";
  for (const std::string& note : table.notes) text += "\n" + escape_markdown(note) + "\n";
  return text;
}

/// A table that is wider than the line is shrunk, if the document has the package graphicx.
std::string latex_tabular(const Table& table, const Row& header, std::span<const Row> rows) {
  std::string text = "\\noindent\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n";
  text += fmt::format("\\begin{{tabular}}{{{}{}}}\n\\hline\n", std::string(table.text_columns, 'l'),
                      std::string(table.header.size() - table.text_columns, 'r'));
  text += join(header, " & ") + " \\\\\n\\hline\n";
  for (const Row& row : rows) text += join(row, " & ") + " \\\\\n";
  return text + "\\hline\n\\end{tabular}}\n";
}

/// A long table comes in pieces, between which a page can end.
std::string as_latex(const Table& table) {
  const std::vector<Row> rows = aligned(table, escape_latex);
  std::string text = table.title.empty() ? "" : "% " + printable(table.title) + "\n";
  text += "\\providecommand{\\resizebox}[3]{#3}%\n";
  std::span<const Row> left = std::span(rows).subspan(1);
  do {
    const std::size_t count = std::min(left.size(), latex_rows_a_page);
    text += latex_tabular(table, rows.front(), left.first(count));
    left = left.subspan(count);
    if (!left.empty()) text += "\n";
  } while (!left.empty());
  if (!table.notes.empty()) text += "\\par\\smallskip\n";
  for (const std::string& note : table.notes) text += "\n{\\footnotesize " + escape_latex(note) + "}\n";
  return text;
}

}  // namespace

std::string escape_latex(std::string_view text) {
  static const std::map<char, std::string> replacements = {{'\\', "\\textbackslash{}"},
                                                           {'~', "\\textasciitilde{}"},
                                                           {'^', "\\textasciicircum{}"},
                                                           {'<', "\\textless{}"},
                                                           {'>', "\\textgreater{}"},
                                                           {'|', "\\textbar{}"},
                                                           {'[', "{[}"},
                                                           {'*', "{*}"}};
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) escaped += '\\';
    escaped += replacements.contains(c) ? replacements.at(c) : std::string(1, c);
  }
  return escaped;
}

std::string render(const Table& table, TableFormat format) {
  constexpr std::string (*renderers[])(const Table&) = {as_text, as_csv, as_markdown, as_latex};
  return renderers[static_cast<int>(format)](table);
}

std::string render(const std::vector<Table>& tables, TableFormat format) {
  std::vector<std::string> parts(tables.size());
  std::ranges::transform(tables, parts.begin(), [&](const Table& table) { return render(table, format); });
  return join(parts, "\n");
}

std::string render_html(const Table& table) {
  const auto line = [&](const Row& row, std::string_view tag) {
    std::string html = "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, i < table.text_columns ? "" : " class=n",
                          escape_html(row[i]));
    }
    return html + "</tr>\n";
  };
  std::string html =
      fmt::format("<h3>{}</h3>\n<div class=scroll tabindex=0><table>\n<thead>{}</thead>\n<tbody>\n",
                  escape_html(table.title), line(table.header, "th"));
  for (const Row& row : table.rows) html += line(row, "td");
  html += "</tbody></table></div>\n";
  for (const std::string& note : table.notes) html += "<p class=note>" + escape_html(note) + "</p>\n";
  return html;
}

std::string percent(double rate, int decimals) { return decimal(100 * rate, decimals); }

std::string decimal(double number, int decimals) {
  return std::isnan(number) ? "-" : fmt::format("{:.{}f}", number, decimals);
}

std::string percent_range(Interval interval) {
  return std::isnan(interval.low + interval.high)
             ? "-"
             : percent(interval.low, 1) + "-" + percent(interval.high, 1);
}

std::string p_value(double p) { return std::isnan(p) ? "-" : fmt::format("{:.2g}", p); }

std::string percent_with_spread(double mean, double deviation) {
  return percent(mean) + (std::isnan(deviation) ? "" : " ± " + percent(deviation));
}

}  // namespace anfe
