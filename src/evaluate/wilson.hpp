#pragma once

#include <algorithm>

#include "anfe/evaluate/metrics.hpp"

namespace anfe {

/// Wilson's interval for a share `p` of `n` trials, which need not be whole, at `z` deviations.
inline Interval wilson_limits(double p, double n, double z) {
  const double z2 = z * z;
  const double centre = (p + z2 / (2 * n)) / (1 + z2 / n);
  const double half = z * std::sqrt(p * (1 - p) / n + z2 / (4 * n * n)) / (1 + z2 / n);
  return {std::max(centre - half, 0.0), std::min(centre + half, 1.0)};
}

}  // namespace anfe
