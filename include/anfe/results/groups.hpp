#pragma once

#include "anfe/results/results.hpp"

namespace anfe {

/// A smaller group is never ranked: one error in five would decide its place.
inline constexpr std::size_t min_images_for_ranking = 20;

/// The sample's value in a group column.
std::string group_of(const Sample& sample, const std::string& column);

/// Each headline method's accuracy by each group column.
std::vector<GroupRow> group_rows(const Results& results);

/// The method's lowest group in each column that has one large enough.
std::vector<GroupRow> worst_groups(const std::vector<GroupRow>& groups, const Method& method);

}  // namespace anfe
