#pragma once

#include <span>
#include <vector>

#include "anfe/evaluate/metrics.hpp"

// All p-values are two-sided.
namespace anfe {

struct McNemar {
  std::size_t images = 0;  ///< that both sides classified
  std::size_t only_first_right = 0;
  std::size_t only_second_right = 0;
  double p = 1;
};

/// McNemar's exact test, for two methods' answers to the same images.
McNemar mcnemar(std::span<const Answer> first, std::span<const Answer> second);

struct TTest {
  double t;
  double p;
};

/// Student's paired test on the folds' differences. The variance is multiplied by `1 + n * overlap`; Nadeau
/// and Bengio take the ratio of test to training images for `overlap`, since folds share their training sets.
TTest paired_t_test(std::span<const double> differences, double overlap = 0);

/// Holm's correction for many comparisons.
std::vector<double> holm(std::span<const double> p_values);

}  // namespace anfe
