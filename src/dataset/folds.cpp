#include "anfe/dataset/folds.hpp"

#include <algorithm>
#include <unordered_map>

#include "anfe/base/random.hpp"
#include "anfe/dataset/persons.hpp"

namespace anfe {

void DisjointSets::join(std::size_t a, std::size_t b) {
  a = first_of(a);
  b = first_of(b);
  parents_[std::max(a, b)] = std::min(a, b);
}

void DisjointSets::join_by(const std::function<std::string(std::size_t)>& key_of) {
  std::unordered_map<std::string, std::size_t> first_with;
  for (std::size_t row = 0; row < parents_.size(); ++row) {
    if (std::string key = key_of(row); !key.empty())
      join(first_with.try_emplace(std::move(key), row).first->second, row);
  }
}

std::size_t DisjointSets::first_of(std::size_t row) {
  while (parents_[row] != row) row = parents_[row] = parents_[parents_[row]];
  return row;
}

std::vector<Rows> DisjointSets::sets() {
  std::vector<Rows> by_first(parents_.size());
  for (std::size_t row = 0; row < parents_.size(); ++row) by_first[first_of(row)].push_back(row);
  std::erase_if(by_first, [](const Rows& rows) { return rows.empty(); });
  return by_first;
}

std::vector<Rows> find_units(const std::vector<Sample>& samples, const Rows& rows, DisjointSets copies) {
  copies.join_by([&](std::size_t i) { return person_key(samples[rows[i]]); });
  return copies.sets();
}

std::vector<int> assign_folds(const std::vector<Sample>& samples, const Rows& rows, std::vector<Rows> units,
                              int count, std::uint64_t seed) {
  shuffle(units, seed);
  // The largest go first, so that the small ones can even the folds out.
  std::ranges::stable_sort(units, std::greater(), &Rows::size);

  std::vector<int> folds(rows.size());
  PerLabel<std::vector<std::size_t>> filled{std::vector<std::size_t>(count), std::vector<std::size_t>(count)};
  for (const Rows& unit : units) {
    const auto& own_class = filled[samples[rows[unit.front()]].label];
    const auto emptiest = static_cast<int>(std::ranges::min_element(own_class) - own_class.begin());
    for (const std::size_t i : unit) {
      folds[i] = emptiest;
      ++filled[samples[rows[i]].label][emptiest];
    }
  }
  return folds;
}

}  // namespace anfe
