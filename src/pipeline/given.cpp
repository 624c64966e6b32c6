#include "anfe/pipeline/given.hpp"

#include "anfe/base/notes.hpp"
#include "anfe/face/given.hpp"

namespace anfe {
namespace {

Transform to_pixels(std::span<const double> coordinates, cv::Size image) {
  return are_fractions(coordinates) ? scaling(image.width, image.height) : scaling(1, 1);
}

}  // namespace

std::optional<Face> given_face_in(cv::Size image, const Sample& sample) {
  const std::optional<GivenFace> given = given_face_of(sample);
  if (!given) return std::nullopt;
  std::optional<cv::Rect2f> box;
  if (given->box) {
    const auto [left, top, width, height] = *given->box;
    const Transform scale = to_pixels(*given->box, image);
    box.emplace(apply(scale, cv::Point2f(left, top)), cv::Size2f(apply(scale, cv::Point2f(width, height))));
  }
  std::optional<Landmarks> landmarks;
  if (given->landmarks) {
    const Transform scale = to_pixels(*given->landmarks, image);
    const double* coordinate = given->landmarks->data();
    for (cv::Point2f& point : landmarks.emplace()) {
      point = apply(scale, cv::Point2f(coordinate[0], coordinate[1]));
      coordinate += 2;
    }
  }
  return face_at(box, landmarks);
}

void note_doubtful_boxes(std::span<const Outcome> outcomes) {
  std::size_t given = 0, impossible = 0, unseen = 0;
  for (const Outcome& outcome : outcomes) {
    if (outcome.detection.detector != given_detector) continue;
    ++given;
    impossible += outcome.detection.status == Status::no_face;
    unseen += has_average_landmarks(outcome.detection);
  }
  if (unseen > 0)
    note("the detector saw no face in {} of the given boxes, which were aligned by the box alone", unseen);
  if (2 * (impossible + unseen) <= given) return;
  warn(
      "{} of {} given boxes hold no face; check that they refer to these images as they stand upright, or "
      "give `boxes` ignore",
      impossible + unseen, given);
}

}  // namespace anfe
