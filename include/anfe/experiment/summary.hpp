#pragma once

#include "anfe/evaluate/significance.hpp"
#include "anfe/experiment/results.hpp"

// The figures of a results file. A rate without cases is null.
namespace anfe {

/// A row of `summary`: the method's counts and rates over `rows`.
Json summary_row(const Results& results, const Scores& scores, const Rows& rows, Size test_size);

/// A smaller group is never named the worst: one error in five would decide it.
inline constexpr std::size_t min_images_for_worst = 20;

/// Adds `groups`, accuracy by each group column for each method of the main one's size, and `worst_groups`.
void add_groups(Results& results);

/// A sentence for the main method, and for each baseline, if its balanced accuracy is surely below a half.
std::vector<std::string> notes_on_swapped_labels(const Results& results);

/// McNemar's test as a row of `mcnemar`.
Json mcnemar_row(const std::string& first, const std::string& second, const McNemar& test);

/// Pairs the images of two runs by their content. Those left out of either are not used.
McNemar mcnemar_between(const Results& first, const Method& first_method, const Results& second,
                        const Method& second_method);

/// By stage: the count, the seconds over all threads, and the milliseconds each.
Json times_to_json(const std::map<std::string, StageTime>& times);

/// Whether the method is shown beside the main one, in the tables that have no room for all sizes.
inline bool is_headline(const Method& method, const Method& main) {
  return method.size == main.size || method.size.is_all();
}

}  // namespace anfe
