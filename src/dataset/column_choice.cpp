#include "anfe/dataset/column_choice.hpp"

#include <algorithm>

#include "anfe/base/text.hpp"
#include "layouts.hpp"
#include "manifest_columns.hpp"

namespace anfe {
namespace {

const std::vector<std::string> choosable_fields = {"path", "label",    "person",     "split",   "fold",
                                                   "age",  "age_band", "birth_date", "face_box"};

void add_choice(const std::string& field, const std::string& column, ColumnChoice& choice) {
  const std::string name = column_name(field);
  if (std::ranges::count(choosable_fields, name) == 0)
    throw UsageError("`columns` cannot choose '{}'; choose from {}", field, join(choosable_fields));
  if (column_name(column).empty()) throw UsageError("`columns` names no column for {}", name);
  if (choice.try_emplace(name, column_name(column)).first->second != column_name(column))
    throw UsageError("`columns` names two columns for {}", name);
}

std::vector<fs::path> tables_of_all(const std::vector<fs::path>& sources) {
  std::vector<fs::path> tables;
  for (const fs::path& source : sources) std::ranges::move(tables_of(source), std::back_inserter(tables));
  return tables;
}

}  // namespace

ColumnChoice parse_column_choice(const std::vector<std::string>& pairs) {
  ColumnChoice choice;
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos)
      throw UsageError("`columns` takes pairs such as path=img,label=sex, not '{}'", pair);
    add_choice(pair.substr(0, equals), pair.substr(equals + 1), choice);
  }
  return choice;
}

std::vector<DatasetOptions> options_for_each(const std::vector<std::vector<fs::path>>& datasets,
                                             const DatasetOptions& options) {
  std::vector<DatasetOptions> each(datasets.size(), options);
  if (options.columns.empty()) return each;
  ColumnChoice choice;
  for (const auto& [field, column] : options.columns) add_choice(field, column, choice);
  std::vector<std::vector<fs::path>> tables(datasets.size());
  std::ranges::transform(datasets, tables.begin(), tables_of_all);
  if (std::ranges::all_of(tables, std::ranges::empty))
    throw UsageError("`columns` chooses among the columns of a manifest, and none is read");

  for (DatasetOptions& own : each) own.columns.clear();
  for (const auto& pair : choice) {
    const auto has_it = [&](const fs::path& table) { return has_column(table, {pair.second}); };
    std::vector<bool> found;
    found.reserve(tables.size());
    for (const std::vector<fs::path>& own : tables) found.push_back(std::ranges::any_of(own, has_it));
    // Where no table has it, the first one that is read says so.
    const bool is_nowhere = std::ranges::count(found, true) == 0;
    for (std::size_t i = 0; i < each.size(); ++i) {
      if (found[i] || (is_nowhere && !tables[i].empty())) each[i].columns.insert(pair);
    }
  }
  return each;
}

std::vector<DatasetOptions> options_for_each_path(const std::vector<fs::path>& datasets,
                                                  const DatasetOptions& options) {
  std::vector<std::vector<fs::path>> alone;
  alone.reserve(datasets.size());
  for (const fs::path& path : datasets) alone.push_back({path});
  return options_for_each(alone, options);
}

DatasetOptions for_another_dataset(DatasetOptions options, const std::string& split) {
  options.split = split;
  options.fold.reset();
  return options;
}

}  // namespace anfe
