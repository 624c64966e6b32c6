#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "anfe/dataset/copies.hpp"
#include "anfe/image/image.hpp"
#include "anfe/pipeline/options.hpp"

namespace anfe {

class Cache;

PictureHash hash_picture(const Image& image);

struct HashedPicture {
  PictureHash hash;
  std::uint64_t pixels = 0;
};

/// For the file of this SHA-256. `image` is called only if the cache lacks the result.
HashedPicture hash_through_cache(Cache& cache, const std::string& sha256,
                                 const std::function<Image()>& image);

struct HashedFile {
  std::string digest;                    ///< of the content; empty if the file cannot be read
  std::optional<HashedPicture> picture;  ///< nothing if it cannot be decoded
  std::uint64_t bytes = 0;
};

/// Uses only the cache and the jobs of `options`.
std::vector<HashedFile> hash_files(const std::vector<Sample>& samples, const PipelineOptions& options);

/// Joins the files that show one picture.
DisjointSets find_copies(const std::vector<HashedFile>& files);

}  // namespace anfe
