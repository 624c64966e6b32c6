#pragma once

#include <span>
#include <string>

#include "anfe/dataset/copies.hpp"
#include "anfe/face/detection.hpp"

namespace anfe {

/// What became of one image.
struct Outcome {
  std::string digest;  ///< of the file's content; empty if it could not be read
  Detection detection;
  std::optional<PictureHash> picture;  ///< nothing if it was not asked for, or the file is no picture

  bool ok() const { return detection.status == Status::ok; }
};

/// Images by status.
class StatusCounts {
 public:
  void add(Status status, std::size_t count = 1) { counts_[static_cast<std::size_t>(status)] += count; }
  std::size_t of(Status status) const { return counts_[static_cast<std::size_t>(status)]; }

  /// "2000 images, 1990 accepted; skipped: 7 no_face, 3 several_faces".
  std::string in_words() const;

 private:
  std::array<std::size_t, std::size(status_names)> counts_{};
};

StatusCounts count_statuses(std::span<const Outcome> outcomes);

}  // namespace anfe
