#pragma once

#include <vector>

#include "anfe/curate/image_hash.hpp"
#include "anfe/dataset/draw.hpp"

namespace anfe {

/// How far two copies may differ: in bits of 256, and in grey levels on average within any one patch.
inline constexpr int max_differing_bits = 28;
inline constexpr int max_patch_difference = 16;

/// Rows that are joined directly or through others.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(all_rows(count)) {}

  void join(std::size_t a, std::size_t b);

  /// The lowest row of the set.
  std::size_t first_of(std::size_t row);

  /// Each set in rising order, and the sets in the order of their first rows.
  std::vector<Rows> sets();

 private:
  Rows parents_;
};

/// Joins the files that show one picture: the same bytes, or a resized or recompressed copy.
DisjointSets find_copies(const std::vector<HashedFile>& files, int jobs);

}  // namespace anfe
