#include "anfe/results/groups.hpp"

#include <unordered_map>

#include "anfe/results/summary.hpp"

namespace anfe {
namespace {

using Members = std::pair<std::string, Rows>;

std::vector<Members> members_by_group(const Results& results, const std::string& column) {
  std::unordered_map<std::string, Rows> by_name;
  for (const std::size_t row : results.counted())
    by_name[group_of(results.samples[row], column)].push_back(row);
  std::vector<Members> members(by_name.begin(), by_name.end());
  std::ranges::sort(members, in_number_order, &Members::first);
  return members;
}

}  // namespace

std::string group_of(const Sample& sample, const std::string& column) {
  return sample.columns.contains(column) ? sample.cell(column) : "(not given)";
}

std::vector<GroupRow> group_rows(const Results& results) {
  std::vector<GroupRow> rows;
  for (const std::string& column : group_columns(results.samples)) {
    const std::vector<Members> groups = members_by_group(results, column);
    for (const Scores& scores : results.scores) {
      if (!results.is_headline(scores.method)) continue;
      for (const auto& [name, members] : groups)
        rows.push_back(
            {column, name, scores.method, accuracy_of(count_answers(results.answers(scores, members)))});
    }
  }
  return rows;
}

std::vector<GroupRow> worst_groups(const std::vector<GroupRow>& groups, const Method& method) {
  std::vector<GroupRow> worst;
  for (const GroupRow& row : groups) {
    if (row.method != method || row.figures.classified < min_images_for_ranking) continue;
    const auto so_far = std::ranges::find(worst, row.column, &GroupRow::column);
    if (so_far == worst.end()) {
      worst.push_back(row);
    } else if (row.figures.accuracy < so_far->figures.accuracy) {
      *so_far = row;
    }
  }
  return worst;
}

}  // namespace anfe
