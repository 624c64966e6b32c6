#pragma once

#include "anfe/face/face.hpp"

namespace anfe {

/// The landmarks of an average face with these eyes. Aligning by them levels the eyes and fixes their
/// distance.
Landmarks landmarks_from_eyes(cv::Point2f left, cv::Point2f right);

}  // namespace anfe
