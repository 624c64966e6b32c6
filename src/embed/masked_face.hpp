#pragma once

#include "anfe/face/align.hpp"

// The bagging paper's preprocessing.
namespace anfe {

/// 91x127, with the eyes level. Without landmarks, about the same view by the box.
Crop masked_face_crop(bool by_landmarks);

/// From that crop in grey: equalised, smoothed, masked by an ellipse, and resized to a square.
cv::Mat mask_face(const cv::Mat& grey, int side);

}  // namespace anfe
