#pragma once

#include "face_network.hpp"

namespace anfe {

/// A view proposes whatever reaches this score.
inline float proposal_score(const Search& search) {
  return std::min(0.2F, static_cast<float>(search.min_score));
}

/// Decides whether a proposal is a face, and which way up it is, on as few close-ups as that takes.
std::optional<Face> examine(const FaceNetwork& network, Pyramid& picture, const Search& search,
                            const Sighting& proposal);

}  // namespace anfe
