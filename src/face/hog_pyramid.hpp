#pragma once

#include <opencv2/core/mat.hpp>

namespace anfe {

/// The picture at five sixths of its size, as dlib's `pyramid_down<6>` gives it. It has 8 pixels a side or
/// more.
cv::Mat1b next_hog_level(const cv::Mat1b& grey);

}  // namespace anfe
