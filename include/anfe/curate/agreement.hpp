#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace anfe {

/// How many raters chose each category for one item.
using Votes = std::vector<int>;

struct Agreement {
  std::size_t items = 0;  ///< those with two raters or more; the others say nothing about agreement
  double observed = 0;    ///< the share of an item's pairs of raters that agree, averaged over the items
  std::optional<double> kappa;  ///< nothing without items, or if all votes are for one category
};

/// Fleiss' kappa (1971). Items may have different numbers of raters: each item's agreement and shares are
/// taken over its own raters, and all items weigh the same.
Agreement fleiss_kappa(const std::vector<Votes>& items);

}  // namespace anfe
