#pragma once

#include <map>
#include <set>

#include "anfe/dataset/draw.hpp"
#include "anfe/report/table.hpp"

namespace anfe {

/// Collects cells by row and training size, and lays them out with a column for each size.
class SizeGrid {
 public:
  void add(const std::vector<std::string>& row_names, SetSize size, const std::string& cell) {
    sizes_.insert(size);
    auto row = std::ranges::find(rows_, row_names, &Row::names);
    if (row == rows_.end()) row = rows_.insert(row, {row_names});
    row->cells[size] = cell;
  }

  /// `header` stands above the rows' names.
  Table table(const std::string& name, const std::string& title,
              const std::vector<std::string>& header) const {
    Table table{.title = title, .header = header, .text_columns = 2, .name = name};
    for (const SetSize size : sizes_) table.header.push_back(to_string(size));
    for (const Row& row : rows_) {
      table.rows.push_back(row.names);
      for (const SetSize size : sizes_)
        table.rows.back().push_back(row.cells.contains(size) ? row.cells.at(size) : "");
    }
    return table;
  }

 private:
  struct Row {
    std::vector<std::string> names;
    std::map<SetSize, std::string> cells;
  };

  std::set<SetSize> sizes_;
  std::vector<Row> rows_;
};

}  // namespace anfe
