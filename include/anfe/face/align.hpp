#pragma once

#include <optional>

#include "anfe/face/face.hpp"

namespace anfe {

/// Where ArcFace and dlib's network expect the landmarks, in a square of this side.
Landmarks arcface_template(float side);
Landmarks dlib_template(float side);

/// The same arrangement, scaled about the centre of a picture of this size. Below 1 shows more of the head.
Landmarks zoom(Landmarks landmarks, float factor, cv::Size size);

/// The rotation, scaling and shift that brings `from` closest to `to`, by least squares.
Transform fit_similarity(const Landmarks& from, const Landmarks& to);

/// How a face is cut out for an embedder: by its landmarks if `landmarks` is set, or else by its box.
struct Crop {
  cv::Size size;
  std::optional<Landmarks> landmarks;  ///< where they go
  bool refine = false;          ///< the landmarks should come from dlib's predictor, not from the detector
  std::optional<BoxStyle> box;  ///< unset: the box as the detector drew it
  cv::Size2f box_scale = {1, 1};
  float raise = 0;           ///< moves the crop up, in heights of the box
  bool keep_aspect = false;  ///< pad the box with black rather than stretch it
  Border border = Border::black;
};

/// From the image's positions to the crop's. A crop by landmarks needs a face that has them.
Transform crop_transform(const Image& image, const Face& face, const Crop& crop);

cv::Mat cut_out(const Image& image, const Face& face, const Crop& crop);

}  // namespace anfe
