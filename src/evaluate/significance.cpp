#include "anfe/evaluate/significance.hpp"

#include <algorithm>
#include <unsupported/Eigen/SpecialFunctions>

#include "anfe/dataset/draw.hpp"

namespace anfe {

McNemar mcnemar(std::span<const Answer> first, std::span<const Answer> second) {
  McNemar test;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (!first[i].classified() || !second[i].classified()) continue;
    ++test.images;
    if (first[i].right() != second[i].right())
      ++(first[i].right() ? test.only_first_right : test.only_second_right);
  }
  const auto [fewer, more] = std::minmax(test.only_first_right, test.only_second_right);
  // The binomial distribution's tail is an incomplete beta function.
  if (more > 0) test.p = std::min(1.0, 2 * Eigen::numext::betainc<double>(more, fewer + 1, 0.5));
  return test;
}

TTest paired_t_test(std::span<const double> differences, double overlap) {
  const double count = differences.size(), freedom = count - 1;
  const Spread spread = spread_of(differences);
  if (count > 1 && spread.mean == 0) return {0, 1};
  const double t = spread.mean / (spread.deviation * std::sqrt(1 / count + overlap));
  if (std::isnan(t)) return {t, t};
  return {t, Eigen::numext::betainc(freedom / 2, 0.5, freedom / (freedom + t * t))};
}

std::vector<double> holm(std::span<const double> p_values) {
  Rows order = all_rows(p_values.size());
  std::erase_if(order, [&](std::size_t i) { return std::isnan(p_values[i]); });
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> corrected(p_values.size(), NAN);
  double floor = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    floor = std::clamp((order.size() - rank) * p_values[order[rank]], floor, 1.0);
    corrected[order[rank]] = floor;
  }
  return corrected;
}

}  // namespace anfe
