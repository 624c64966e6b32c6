#include "anfe/image/image.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "sampling.hpp"

namespace anfe {

Transform scaling(double x, double y, cv::Point2d then_shift) {
  return {x, 0, then_shift.x, 0, y, then_shift.y};
}

Transform quarter_turns(int turns, cv::Size size) {
  Transform transform = scaling(1, 1);
  for (int i = 0; i < turns; ++i) {
    transform = compose(transform, Transform(0, -1, size.height, 1, 0, 0));
    std::swap(size.width, size.height);
  }
  return transform;
}

Transform compose(const Transform& first, const Transform& second) {
  return second *
         cv::Matx33d(first(0, 0), first(0, 1), first(0, 2), first(1, 0), first(1, 1), first(1, 2), 0, 0, 1);
}

Transform inverse(const Transform& transform) {
  Transform back;
  cv::invertAffineTransform(transform, back);
  return back;
}

cv::Point2f apply(const Transform& transform, cv::Point2f point) {
  return cv::Point2d(transform * cv::Vec3d(point.x, point.y, 1));
}

cv::Rect2f apply(const Transform& transform, const cv::Rect2f& box) {
  const auto extent = [&](int row) {
    return static_cast<float>(std::abs(transform(row, 0)) * box.width +
                              std::abs(transform(row, 1)) * box.height);
  };
  return box_around(apply(transform, centre_of(box)), extent(0), extent(1));
}

cv::Rect part_seen(const cv::Mat& pixels, const Transform& to_view, cv::Size size) {
  const cv::Rect2f seen = apply(inverse(to_view), cv::Rect2f(-1, -1, size.width + 2, size.height + 2));
  return cv::Rect((seen + cv::Size2f(2, 2) - cv::Point2f(1, 1)) &
                  cv::Rect2f(0, 0, pixels.cols, pixels.rows)) &
         cv::Rect(0, 0, pixels.cols, pixels.rows);
}

cv::Mat sample_bilinear(const cv::Mat& pixels, const Transform& to_view, cv::Size size, Border border) {
  // OpenCV counts from the centre of the first pixel.
  const Transform transform =
      compose(compose(scaling(1, 1, {0.5, 0.5}), to_view), scaling(1, 1, {-0.5, -0.5}));
  cv::Mat view;
  cv::warpAffine(pixels, view, transform, size, cv::INTER_LINEAR,
                 border == Border::black ? cv::BORDER_CONSTANT : cv::BORDER_REPLICATE);
  return view;
}

cv::Mat warp(const Image& image, const Transform& to_view, cv::Size size, Border border) {
  const cv::Mat& pixels = image.pixels;
  Transform transform =
      compose(scaling(1.0 * image.size.width / pixels.cols, 1.0 * image.size.height / pixels.rows), to_view);

  const cv::Rect part = part_seen(pixels, transform, size);
  if (part.empty()) return cv::Mat::zeros(size, pixels.type());
  cv::Mat source = pixels(part);
  transform = compose(scaling(1, 1, part.tl()), transform);

  // Bilinear sampling skips pixels when it shrinks much, so average them first.
  const double scale_x = std::hypot(transform(0, 0), transform(1, 0));
  const double scale_y = std::hypot(transform(0, 1), transform(1, 1));
  if (std::min(scale_x, scale_y) < 0.7) {
    const auto shrunk = [](int side, double scale) { return std::clamp(cvRound(side * scale), 1, side); };
    const cv::Size small(shrunk(part.width, scale_x), shrunk(part.height, scale_y));
    cv::Mat averaged;
    cv::resize(source, averaged, small, 0, 0, cv::INTER_AREA);
    source = averaged;
    transform = compose(scaling(1.0 * part.width / small.width, 1.0 * part.height / small.height), transform);
  }
  return sample_bilinear(source, transform, size, border);
}

cv::Mat shrink_to(const Image& image, int longer_side) {
  const cv::Mat& pixels = image.pixels;
  const double scale = 1.0 * longer_side / std::max(pixels.cols, pixels.rows);
  if (scale >= 1) return pixels;
  cv::Mat small;
  cv::resize(pixels, small,
             {std::max(1, cvRound(pixels.cols * scale)), std::max(1, cvRound(pixels.rows * scale))}, 0, 0,
             cv::INTER_AREA);
  return small;
}

}  // namespace anfe
