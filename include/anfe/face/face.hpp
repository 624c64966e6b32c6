#pragma once

#include <array>
#include <optional>
#include <vector>

#include "anfe/image/image.hpp"

namespace anfe {

/// Image-left eye, image-right eye, nose, image-left and image-right mouth corner, of an upright face.
using Landmarks = std::array<cv::Point2f, 5>;

/// Neural detectors draw a tall box from hairline to chin; HOG and Haar a square one from brow to chin.
enum class BoxStyle { tall, square };

struct Face {
  cv::Rect2f box;
  float score = 0;
  std::optional<Landmarks> landmarks;
  BoxStyle style = BoxStyle::tall;
  int turns = 0;  ///< the clockwise quarter turns of the image that set the face upright

  float size() const { return std::max(box.width, box.height); }

  /// As files record it, with each edge rounded.
  cv::Rect box_in_pixels() const { return {cv::Point(box.tl()), cv::Point(box.br())}; }
};

Face apply(const Transform& transform, Face face);

/// The box that a detector of the other style would draw round the same upright face.
cv::Rect2f restyle(const cv::Rect2f& box, BoxStyle from, BoxStyle to);

/// Whether two boxes show one face: they overlap much, or one lies mostly inside the other.
bool same_face(const Face& a, const Face& b);

/// The surest of each set of detections of one face, surest first.
std::vector<Face> drop_repeats(std::vector<Face> faces);

}  // namespace anfe
