#pragma once

#include "anfe/base/scratch_file.hpp"
#include "anfe/embed/embedder.hpp"
#include "anfe/face/align.hpp"

namespace anfe {

/// A face with its surroundings, at about the resolution that a network sees.
struct StoredFace {
  Image image;
  Face face;
  std::vector<float> values;  ///< whatever was stored with it
};

/// Faces in a scratch file.
class FaceStore {
 public:
  struct Packed {
    Face face;
    std::vector<float> values;
    std::string jpeg;
  };

  /// Keeps enough of the image for `crop` to be moved and widened by half. Thread-safe.
  static Packed pack(const Image& image, const Face& face, const Crop& crop, std::vector<float> values);

  explicit FaceStore(const fs::path& folder) : file_(folder, "the training faces") {}

  /// Faces are numbered in the order in which they are added.
  void add(const Packed& packed);

  /// Thread-safe, once all are added.
  StoredFace read(std::size_t number) const;

 private:
  struct Place {
    Face face;
    std::size_t offset;
    std::size_t value_count;
    std::size_t jpeg_bytes;
  };

  void append(std::span<const std::byte> bytes);

  ScratchFile file_;
  std::size_t end_ = 0;
  std::vector<Place> places_;
};

}  // namespace anfe
