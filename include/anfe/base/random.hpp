#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace anfe {

/// Fisher-Yates on the standard's own generator. Unlike `std::shuffle`, the order for a seed is the
/// same with every compiler, which published figures rely on.
template <typename T>
void shuffle(std::vector<T>& items, std::uint64_t seed) {
  std::mt19937_64 generator(seed);
  for (std::size_t left = items.size(); left > 1; --left)
    std::swap(items[left - 1], items[generator() % left]);
}

/// From `low` up to `high`. Like `shuffle`, it is the same with every compiler.
inline double uniform(std::mt19937_64& generator, double low, double high) {
  return low + (high - low) * static_cast<double>(generator() >> 11) * 0x1p-53;
}

}  // namespace anfe
