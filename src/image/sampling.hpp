#pragma once

#include "anfe/image/image.hpp"

namespace anfe {

// The two steps that `warp` and `Pyramid` share. `to_view` maps the positions of `pixels` onto a view.

/// The pixels that a view of this size depends on. May be empty.
cv::Rect part_seen(const cv::Mat& pixels, const Transform& to_view, cv::Size size);

/// It skips pixels if it shrinks to under a half.
cv::Mat sample_bilinear(const cv::Mat& pixels, const Transform& to_view, cv::Size size, Border border);

}  // namespace anfe
