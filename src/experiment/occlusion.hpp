#pragma once

#include "anfe/results/results.hpp"
#include "face_scorer.hpp"

namespace anfe {

/// Covers each square of a grid over some of these faces in turn, and measures what that does to the main
/// method's answer.
Occlusion measure_occlusion(const Results& results, const Rows& faces, const FaceScorer& scorer,
                            std::uint64_t seed, int jobs);

}  // namespace anfe
