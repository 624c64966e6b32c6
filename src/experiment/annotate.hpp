#pragma once

#include "anfe/experiment/predict.hpp"

namespace anfe {

/// The image with each face's box and label.
std::string annotated_jpeg(const Image& image, const std::vector<LabelledFace>& faces);

}  // namespace anfe
