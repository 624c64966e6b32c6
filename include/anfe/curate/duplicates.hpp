#pragma once

#include <vector>

#include "anfe/curate/image_hash.hpp"
#include "anfe/dataset/folds.hpp"

namespace anfe {

/// How far two copies may differ: in bits of 256, and in grey levels on average within any one patch.
inline constexpr int max_differing_bits = 28;
inline constexpr int max_patch_difference = 16;

/// Joins the files that show one picture: the same bytes, or a resized or recompressed copy.
DisjointSets find_copies(const std::vector<HashedFile>& files, int jobs);

}  // namespace anfe
