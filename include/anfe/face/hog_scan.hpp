#pragma once

#include <vector>

#include "anfe/face/face.hpp"

namespace anfe {

/// What dlib's frontal face detector finds in an 8-bit BGR picture, surest first. A face's score is an SVM's
/// margin, and reaches `threshold`. Thread-safe.
std::vector<Face> scan_for_faces(const cv::Mat& picture, double threshold);

}  // namespace anfe
