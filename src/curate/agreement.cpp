#include "anfe/curate/agreement.hpp"

#include <numeric>

namespace anfe {

Agreement fleiss_kappa(const std::vector<Votes>& items) {
  Agreement agreement;
  std::vector<double> shares(items.empty() ? 0 : items.front().size());
  for (const Votes& votes : items) {
    const double raters = std::reduce(votes.begin(), votes.end());
    if (raters < 2) continue;
    ++agreement.items;
    for (std::size_t category = 0; category < votes.size(); ++category) {
      const double count = votes[category];
      agreement.observed += count * (count - 1) / (raters * (raters - 1));
      shares[category] += count / raters;
    }
  }
  if (agreement.items == 0) return agreement;

  const auto count = static_cast<double>(agreement.items);
  agreement.observed /= count;
  const double by_chance =
      std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0) / count / count;
  if (by_chance < 1) agreement.kappa = (agreement.observed - by_chance) / (1 - by_chance);
  return agreement;
}

}  // namespace anfe
