#pragma once

#include <array>

#include "anfe/model/method_set.hpp"

namespace anfe {

using MapPoint = std::array<double, 2>;

/// Embeddings of length 1, in a plane. The first axis runs from the male average to the female one, so the
/// paper's rule calls a face female right of 0. The second is the direction, across that, in which the faces
/// vary most.
struct EmbeddingMap {
  Method method;  ///< whose averages these are
  PerLabel<MapPoint> averages;
  std::vector<std::optional<MapPoint>> faces;  ///< by image
};

/// Of these rows, for the first embedder that `method` reads. Nothing if there are no averages of it.
std::optional<EmbeddingMap> map_embeddings(const MethodSet& methods, const Method& method,
                                           const Matrices& matrices, const Rows& rows);

}  // namespace anfe
