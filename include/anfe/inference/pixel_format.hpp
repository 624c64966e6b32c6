#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <span>

#include "anfe/inference/tensor.hpp"

namespace anfe {

/// How a network wants its pixels: (value - mean) / deviation, with values from 0 to 255.
struct PixelFormat {
  bool channels_last = false;  ///< NHWC rather than NCHW
  bool bgr = false;
  std::array<float, 3> mean = {0, 0, 0};  ///< in the network's order of channels
  std::array<float, 3> deviation = {1, 1, 1};
  bool standardise = false;  ///< use each picture's own mean and deviation instead

  Shape shape(std::int64_t count, std::int64_t width, std::int64_t height) const;

  /// One batch from 8-bit BGR pictures of one size.
  Tensor to_tensor(std::span<const cv::Mat> pictures) const;
};

}  // namespace anfe
