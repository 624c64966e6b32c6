#pragma once

#include "anfe/results/results.hpp"
#include "face_scorer.hpp"

namespace anfe {

/// Scores the headline methods on spoilt copies of these images, which were classified when clean, at each
/// kind's strengths.
std::vector<DegradationRow> sweep_degradations(const Results& results, const Rows& faces,
                                               const FaceScorer& scorer,
                                               const std::vector<Degradation>& kinds, std::uint64_t seed,
                                               int jobs);

}  // namespace anfe
