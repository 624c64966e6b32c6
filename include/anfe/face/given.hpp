#pragma once

#include <string>

#include "anfe/face/detector.hpp"

// Faces whose place the user gives.
namespace anfe {

/// Stands for the detector of such a face.
inline const std::string given_detector = "given";

/// From a box, landmarks or both. The landmarks' left and right may be the image's or the person's.
Face face_at(const std::optional<cv::Rect2f>& box, std::optional<Landmarks> landmarks);

/// The status `ok` with the face, unless it cannot be one of an image of this size.
Detection check_given_face(const Face& face, cv::Size image, double min_size);

/// The face with the landmarks and the score that the detector gives to a face in its box, if there is one.
std::optional<Face> with_detected_landmarks(const Detector& detector, const Image& image, Face face);

/// The face with the landmarks of an average upright one in its box, and the score 0.
Face with_average_landmarks(Face face);

bool has_average_landmarks(const Detection& detection);

}  // namespace anfe
