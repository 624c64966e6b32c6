#pragma once

#include "anfe/results/results.hpp"

namespace anfe {

/// The first method against each other one, or all pairs. Holm's correction spans all the tests.
std::vector<PairedTest> paired_tests(const Results& results, const std::vector<Method>& methods,
                                     std::span<const Rows> folds, bool all_pairs);

/// Pairs the images of two runs by their content. Those left out of either are not used.
McNemar mcnemar_between(const Results& first, const Method& first_method, const Results& second,
                        const Method& second_method);

}  // namespace anfe
