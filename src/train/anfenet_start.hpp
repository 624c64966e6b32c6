#pragma once

#include "anfe/embed/anfenet.hpp"

namespace anfe {

/// A layer of 1 x 1 with random weights.
Convolution new_projection(std::int64_t before, std::int64_t after, std::uint64_t seed);

/// The first `blocks` of each of dlib's stages, with a new embedding layer. A stage without a count is left
/// out.
Anfenet shorten(DlibResNet dlib, const std::vector<int>& blocks, std::uint64_t seed);

}  // namespace anfe
