#include "anfe/face/pose.hpp"

#include <cmath>

namespace anfe {
namespace {

// The nose's offset, in distances between the eyes. Chosen by eye on FairFace, with YuNet's landmarks.
constexpr double turned_from = 0.18;
constexpr double profile_from = 0.45;

}  // namespace

std::optional<Pose> pose_of(const Face& face) {
  if (!face.landmarks) return std::nullopt;
  const auto& [left_eye, right_eye, nose, left_corner, right_corner] = *face.landmarks;
  const cv::Point2f between_eyes = (left_eye + right_eye) / 2;
  const cv::Point2f midline = (left_corner + right_corner) / 2 - between_eyes;
  // Across the midline, the first grows with the sine of the yaw, and the second shrinks with its cosine.
  const double nose_offset = std::abs(midline.cross(nose - between_eyes));
  const double eye_distance = std::abs(midline.cross(right_eye - left_eye));
  if (nose_offset < turned_from * eye_distance) return Pose::frontal;
  return nose_offset < profile_from * eye_distance ? Pose::turned : Pose::profile;
}

}  // namespace anfe
