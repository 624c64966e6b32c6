#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace anfe {

/// In pixels.
inline constexpr int hog_cell_side = 8;

/// The side of the detector's window, in cells.
inline constexpr int hog_window = 10;

/// Felzenszwalb's 31 features for each cell of a picture, with the values that dlib gives them. A frame of
/// zeros lets a window reach past the picture.
struct HogFeatures {
  cv::Size cells;                 ///< those that have features; a window can start at each
  std::vector<cv::Mat1f> planes;  ///< one for each feature. Each is continuous, and has the frame.
};

/// The picture has at least three cells a side.
HogFeatures hog_features(const cv::Mat1b& grey);

}  // namespace anfe
