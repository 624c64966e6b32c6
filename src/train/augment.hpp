#pragma once

#include <random>

#include "anfe/face/align.hpp"

namespace anfe {

/// The two ways in which one network is given a face.
struct Crops {
  Crop by_landmarks;
  Crop by_box;

  const Crop& for_face(const Face& face) const { return face.landmarks ? by_landmarks : by_box; }
};

/// The face as another photo or detector might have given it: cut by its landmarks or its box, moved, perhaps
/// mirrored, in other light, blurred, noisy, partly covered, and with other borders.
cv::Mat varied_crop(const Image& image, const Face& face, const Crops& crops, std::mt19937_64& random);

}  // namespace anfe
