#include "anfe/results/groups.hpp"

#include <unordered_map>

#include "anfe/face/given.hpp"
#include "anfe/face/pose.hpp"
#include "anfe/results/summary.hpp"

namespace anfe {
namespace {

const std::string not_given = "(not given)", pose_column = "pose";

using Members = std::pair<std::string, Rows>;

std::vector<Members> members_by_group(const Results& results, const std::string& column) {
  std::unordered_map<std::string, Rows> by_name;
  for (const std::size_t row : results.counted())
    by_name[group_of(results.samples[row], column)].push_back(row);
  // An image without a face has no pose.
  const auto has_face = [&](std::size_t row) { return results.outcomes[row].ok(); };
  if (column == pose_column && std::ranges::none_of(by_name[not_given], has_face)) by_name.erase(not_given);
  std::vector<Members> members(by_name.begin(), by_name.end());
  std::ranges::sort(members, in_group_order, &Members::first);
  return members;
}

}  // namespace

void add_poses(std::vector<Sample>& samples, const std::vector<Outcome>& outcomes) {
  if (std::ranges::any_of(samples, [](const Sample& sample) { return sample.columns.contains(pose_column); }))
    return;
  for (std::size_t row = 0; row < samples.size(); ++row) {
    const std::vector<Face>& faces = outcomes[row].detection.faces;
    if (faces.empty() || has_average_landmarks(outcomes[row].detection)) continue;
    const std::optional<Pose> pose = pose_of(faces.front());
    if (pose) samples[row].columns[pose_column] = name_in(pose_names, *pose);
  }
}

bool in_group_order(const std::string& a, const std::string& b) {
  const auto rank_of = [](const std::string& group) {
    if (group == not_given) return std::ssize(pose_names);
    const auto* pose = std::ranges::find(pose_names, group, &Named<Pose>::name);
    return pose == std::end(pose_names) ? std::ptrdiff_t{-1} : pose - pose_names;
  };
  return rank_of(a) != rank_of(b) ? rank_of(a) < rank_of(b) : in_number_order(a, b);
}

std::string group_of(const Sample& sample, const std::string& column) {
  return sample.columns.contains(column) ? sample.cell(column) : not_given;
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
