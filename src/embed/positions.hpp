#pragma once

#include <opencv2/core/mat.hpp>

namespace anfe {

/// A transformer's learned positions for another grid of patches, by PyTorch's bicubic interpolation.
/// `trained` has a row for each patch of a square grid, and the result one for each of `grid`.
cv::Mat resize_positions(const cv::Mat& trained, cv::Size grid, bool antialias);

}  // namespace anfe
