#pragma once

#include "anfe/dataset/given_face.hpp"
#include "anfe/face/face.hpp"
#include "anfe/pipeline/outcome.hpp"

namespace anfe {

/// The face that the sample gives, in the pixels of an image of this size.
std::optional<Face> given_face_in(cv::Size image, const Sample& sample);

/// Says in how many of the given boxes no face was seen, and warns if they seem to belong to other images.
void note_doubtful_boxes(std::span<const Outcome> outcomes);

}  // namespace anfe
