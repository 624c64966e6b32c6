#include "anfe/face/given.hpp"

#include <algorithm>
#include <cmath>

#include "anfe/face/align.hpp"

namespace anfe {
namespace {

/// dlib's template spans this many widths of a square box, and its centre lies so much above the box's.
constexpr float template_span = 1.23F, template_raise = 0.045F;

/// The detector sees a square of twice the box's size, with this side.
constexpr int surroundings_side = 192;

/// A face is known to be there, so it needs less of a score than in a search.
constexpr double min_score_in_box = 0.5;

cv::Point2f eyes_to_mouth(const Landmarks& points) {
  return (points[3] + points[4] - points[0] - points[1]) / 2;
}

Landmarks left_first(Landmarks points) {
  const cv::Point2f down = eyes_to_mouth(points);
  for (const int first : {0, 3}) {
    if ((points[first + 1] - points[first]).cross(down) < 0) std::swap(points[first], points[first + 1]);
  }
  return points;
}

int turns_of(const Landmarks& points) {
  const cv::Point2f down = eyes_to_mouth(points);
  if (std::abs(down.y) >= std::abs(down.x)) return down.y >= 0 ? 0 : 2;
  return down.x > 0 ? 1 : 3;
}

cv::Rect2f square_box_of(const Landmarks& points) {
  const Transform to_image = fit_similarity(dlib_template(1), points);
  const float side = std::hypot(to_image(0, 0), to_image(1, 0)) / template_span;
  return box_around(apply(to_image, cv::Point2f(0.5F, 0.5F + template_raise / template_span)), side, side);
}

/// The style that the box's shape is nearer to.
BoxStyle style_of(const Face& face) {
  constexpr float least_tall = 1.12F;
  const cv::Rect2f upright = apply(quarter_turns(face.turns, {}), face.box);
  return upright.height >= least_tall * upright.width ? BoxStyle::tall : BoxStyle::square;
}

/// Generous, for boxes are drawn in many ways.
bool fits_box(const cv::Rect2f& found, const Face& face) {
  const float size = std::max(found.width, found.height);
  return face.box.contains(centre_of(found)) && 5 * size >= face.size() && size <= 3 * face.size();
}

}  // namespace

Face face_at(const std::optional<cv::Rect2f>& box, std::optional<Landmarks> landmarks) {
  if (landmarks) landmarks = left_first(*landmarks);
  Face face{.box = box ? *box : square_box_of(landmarks.value()),
            .score = 1,
            .landmarks = landmarks,
            .turns = landmarks ? turns_of(*landmarks) : 0};
  face.style = style_of(face);
  return face;
}

Detection check_given_face(const Face& face, cv::Size image, double min_size) {
  const cv::Rect2f& box = face.box;
  const auto rejection = [&](Status status, const std::string& fault) {
    return Detection{status,
                     fmt::format("the given box of {:.0f} x {:.0f} px at {:.0f}, {:.0f} {}", box.width,
                                 box.height, box.x, box.y, fault),
                     given_detector};
  };
  if (box.width < 1 || box.height < 1) return rejection(Status::no_face, "is empty");
  if (4 * (box & cv::Rect2f({}, cv::Size2f(image))).area() < box.area())
    return rejection(Status::no_face,
                     fmt::format("lies outside the image of {} x {}", image.width, image.height));
  if (face.landmarks && !fits_box(square_box_of(*face.landmarks), face))
    return rejection(Status::no_face, "does not fit its landmarks");
  if (face.size() < min_size)
    return rejection(Status::too_small, fmt::format("is below the minimum of {:.4g}", min_size));
  return {.detector = given_detector, .faces = {face}};
}

std::optional<Face> with_detected_landmarks(const Detector& detector, const Image& image, Face face) {
  const cv::Size size(surroundings_side, surroundings_side);
  const Transform to_view =
      crop_transform(image, face, {.size = size, .box_scale = {2, 2}, .keep_aspect = true});
  Pyramid view({warp(image, to_view, size), size});
  const Search search{
      .min_score = min_score_in_box, .smallest_face = surroundings_side / 5.0, .only_centre = true};
  for (const Face& seen : detector.detect(view, search)) {
    const Face found = apply(inverse(to_view), seen);
    if (!fits_box(found.box, face)) continue;
    face.score = found.score;
    face.landmarks = found.landmarks;
    face.turns = found.turns;
    face.style = style_of(face);
    return face;
  }
  return std::nullopt;
}

Face with_average_landmarks(Face face) {
  const cv::Rect2f box = restyle(face.box, face.style, BoxStyle::square);
  const cv::Point2f centre = centre_of(box) - cv::Point2f(0, template_raise * box.width);
  const float side = template_span * box.width;
  face.landmarks = dlib_template(side);
  for (cv::Point2f& point : *face.landmarks) point += centre - cv::Point2f(side, side) / 2;
  face.score = 0;
  return face;
}

bool has_average_landmarks(const Detection& detection) {
  return detection.detector == given_detector && !detection.faces.empty() &&
         detection.faces.front().score == 0;
}

}  // namespace anfe
