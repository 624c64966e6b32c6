#pragma once

#include <opencv2/core/mat.hpp>

namespace anfe {

/// An upright picture. Positions in it are continuous: pixel (0, 0) covers the square from 0 to 1.
struct Image {
  cv::Mat pixels;  ///< 8-bit BGR. A very large picture is kept at a fraction of `size`.
  cv::Size size;   ///< as in the file; boxes and landmarks refer to this
};

/// Maps a position (x, y, 1) to another.
using Transform = cv::Matx23d;

Transform scaling(double x, double y, cv::Point2d then_shift = {});

/// Turns a picture of this size clockwise by quarter turns, so that it starts at the origin again.
Transform quarter_turns(int turns, cv::Size size);

/// `first`, and then `second`.
Transform compose(const Transform& first, const Transform& second);
Transform inverse(const Transform& transform);
cv::Point2f apply(const Transform& transform, cv::Point2f point);

/// The upright box round the transformed one.
cv::Rect2f apply(const Transform& transform, const cv::Rect2f& box);

inline cv::Point2f centre_of(const cv::Rect2f& box) { return (box.tl() + box.br()) / 2; }
inline cv::Rect2f box_around(cv::Point2f centre, float width, float height) {
  return {centre.x - width / 2, centre.y - height / 2, width, height};
}

/// What stands for the pixels outside the picture.
enum class Border { black, edge };

/// The view of `image` that `to_view` maps onto a picture of `size`. Shrinking does not alias, and the time
/// depends only on the part that is seen.
cv::Mat warp(const Image& image, const Transform& to_view, cv::Size size, Border border = Border::black);

/// The whole picture, shrunk if need be so that its longer side is at most `longer_side`.
cv::Mat shrink_to(const Image& image, int longer_side);

}  // namespace anfe
