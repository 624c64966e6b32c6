#include "anfe/image/pyramid.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "sampling.hpp"

namespace anfe {
namespace {

/// An odd last row or column is left out, for OpenCV is many times as fast at exactly a half.
cv::Mat halved(const cv::Mat& pixels) {
  const cv::Size size = pixels.size() / 2;
  cv::Mat half;
  cv::resize(pixels(cv::Rect(cv::Point(), size * 2)), half, size, 0, 0, cv::INTER_AREA);
  return half;
}

}  // namespace

cv::Mat Pyramid::view(const Transform& to_view, cv::Size size, Border border) {
  Transform transform = compose(
      scaling(1.0 * image_.size.width / image_.pixels.cols, 1.0 * image_.size.height / image_.pixels.rows),
      to_view);
  std::size_t level = 0;
  while (std::hypot(transform(0, 0), transform(1, 0)) <= 0.5 &&
         std::min(levels_[level].cols, levels_[level].rows) > 1) {
    if (++level == levels_.size()) levels_.push_back(halved(levels_.back()));
    transform = compose(scaling(2, 2), transform);
  }
  const cv::Mat& pixels = levels_[level];
  const cv::Rect part = part_seen(pixels, transform, size);
  if (part.empty()) return cv::Mat::zeros(size, pixels.type());
  return sample_bilinear(pixels(part), compose(scaling(1, 1, part.tl()), transform), size, border);
}

}  // namespace anfe
