#pragma once

#include <span>
#include <string>

#include "anfe/dataset/copies.hpp"
#include "anfe/face/finder.hpp"

namespace anfe {

/// What became of one image.
struct Outcome {
  std::string digest;  ///< of the file's content; empty if it could not be read
  Detection detection;
  std::optional<PictureHash> picture;  ///< nothing if it was not asked for, or the file is no picture

  bool ok() const { return detection.status == Status::ok; }
};

/// Adds `box` and `score` to a record. `in_full` adds what else is needed to cut the face out again.
void add_face(Json& record, const Face& face, bool in_full);
Face face_from_json(const Json& record);

/// Adds the digest, the status, and the reason or the first face.
void add_outcome(Json& record, const Outcome& outcome);
Outcome outcome_from_json(const Json& record);

/// Images by status.
class StatusCounts {
 public:
  void add(Status status) { ++counts_[static_cast<std::size_t>(status)]; }
  std::size_t of(Status status) const { return counts_[static_cast<std::size_t>(status)]; }

  /// Each reason for skipping, with its count.
  Json skipped() const;

  /// "2000 images, 1990 accepted; skipped: 7 no_face, 3 several_faces".
  std::string in_words() const;

 private:
  std::array<std::size_t, std::size(status_names)> counts_{};
};

StatusCounts count_statuses(std::span<const Outcome> outcomes);

}  // namespace anfe
