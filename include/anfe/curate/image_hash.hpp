#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "anfe/dataset/dataset.hpp"
#include "anfe/image/image.hpp"
#include "anfe/pipeline/options.hpp"

namespace anfe {

/// For each of a grey picture's 16 x 16 lowest frequencies, whether it is above their median. The usual
/// 8 x 8 cannot tell aligned portraits apart.
using HashBits = std::array<std::uint64_t, 4>;

/// The picture as 32 x 32 grey pixels, in 64 patches of 4 x 4.
using Patches = std::array<std::array<std::uint8_t, 16>, 64>;

/// What stays of a picture when it is resized or recompressed.
struct ImageHash {
  HashBits bits{};    ///< find likely copies quickly
  Patches patches{};  ///< tell different faces on one background apart, which the bits cannot

  auto operator<=>(const ImageHash&) const = default;
};

ImageHash hash_image(const Image& image);

struct HashedFile {
  std::string digest;             ///< of the content; empty if the file cannot be read
  std::optional<ImageHash> hash;  ///< nothing if it cannot be decoded
  std::uint64_t pixels = 0;
  std::uint64_t bytes = 0;
};

/// Uses only the cache and the jobs of `options`.
std::vector<HashedFile> hash_files(const std::vector<Sample>& samples, const PipelineOptions& options);

}  // namespace anfe
