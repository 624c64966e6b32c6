#include "json_lines.hpp"

#include "anfe/base/csv.hpp"
#include "anfe/base/json_form.hpp"
#include "anfe/base/text.hpp"
#include "label_files.hpp"

namespace anfe {

std::string json_lines_as_csv(const fs::path& file) {
  const std::string text = read_label_file(file);
  std::vector<std::string> header;
  std::map<std::string, std::size_t> column_of;
  std::string rows;
  std::size_t count = 0;
  for (const std::string_view line : split(text, "\r\n")) {
    if (trim(line).empty()) continue;
    const std::string where = fmt::format("{}, record {}", file, ++count);
    const Json record = parse_json(trim(line), where);
    if (!record.is_object()) throw Error("{}: each line must hold one JSON object", where);
    std::vector<std::string> cells;
    for (const auto& [key, value] : record.items()) {
      const auto [entry, is_new] = column_of.try_emplace(column_name(key), header.size());
      if (is_new) header.push_back(key);
      cells.resize(std::max(cells.size(), entry->second + 1));
      cells[entry->second] = to_string(plain_value(value));
    }
    rows += csv_line(cells);
    if (header.size() > max_csv_columns || rows.size() > max_csv_bytes) {
      throw TooLarge("{}: past the limit of {} keys, or of {} as a table", where, max_csv_columns,
                     size_in_words(max_csv_bytes));
    }
  }
  return csv_line(header) + rows;
}

}  // namespace anfe
