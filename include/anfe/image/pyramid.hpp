#pragma once

#include <vector>

#include "anfe/image/image.hpp"

namespace anfe {

/// An image with copies at a half, a quarter and so on, each made when it is first needed. Many views of one
/// image are much quicker through it than through `warp`, and differ a little. Not thread-safe.
class Pyramid {
 public:
  explicit Pyramid(const Image& image) : image_(image), levels_{image.pixels} {}

  const Image& image() const { return image_; }
  cv::Size size() const { return image_.size; }

  /// As `warp`, for a transform that scales both axes alike.
  cv::Mat view(const Transform& to_view, cv::Size size, Border border = Border::black);

 private:
  Image image_;
  std::vector<cv::Mat> levels_;
};

}  // namespace anfe
