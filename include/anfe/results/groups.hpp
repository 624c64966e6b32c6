#pragma once

#include "anfe/results/results.hpp"

namespace anfe {

/// A smaller group is never ranked: one error in five would decide its place.
inline constexpr std::size_t min_images_for_ranking = 20;

/// The column that says which dataset of a cross-dataset comparison an image is from.
inline const std::string test_dataset_column = "test_dataset";

/// Gives each face that has landmarks its `pose`, unless the dataset has such a column itself.
void add_poses(std::vector<Sample>& samples, const std::vector<Outcome>& outcomes);

/// As a reader expects: "3-9" before "10-19", poses by their angle, and images without a value last.
bool in_group_order(const std::string& a, const std::string& b);

/// The sample's value in a group column.
std::string group_of(const Sample& sample, const std::string& column);

/// Each headline method's accuracy by each group column.
std::vector<GroupRow> group_rows(const Results& results);

/// The method's lowest group in each column that has one large enough.
std::vector<GroupRow> worst_groups(const std::vector<GroupRow>& groups, const Method& method);

}  // namespace anfe
