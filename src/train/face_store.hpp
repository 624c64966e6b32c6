#pragma once

#include <span>

#include "anfe/embed/embedder.hpp"
#include "anfe/face/align.hpp"

namespace anfe {

/// A face with its surroundings, at about the resolution that a network sees.
struct StoredFace {
  Image image;
  Face face;
  std::vector<float> values;  ///< whatever was stored with it
};

/// Faces in a temporary file, which has no name and vanishes with the process.
class FaceStore {
 public:
  struct Packed {
    Face face;
    std::vector<float> values;
    std::string jpeg;
  };

  /// Keeps enough of the image for `crop` to be moved and widened by half. Thread-safe.
  static Packed pack(const Image& image, const Face& face, const Crop& crop, std::vector<float> values);

  explicit FaceStore(const fs::path& folder);
  ~FaceStore();
  FaceStore(const FaceStore&) = delete;
  FaceStore& operator=(const FaceStore&) = delete;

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
  void read_at(std::size_t offset, std::span<std::byte> bytes) const;
  [[noreturn]] void fail() const;

  fs::path folder_;
  int descriptor_ = -1;
  std::size_t end_ = 0;
  std::vector<Place> places_;
};

}  // namespace anfe
