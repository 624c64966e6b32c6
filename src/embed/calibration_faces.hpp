#pragma once

#include "anfe/embed/description.hpp"
#include "anfe/inference/quantise.hpp"

namespace anfe {

/// Faces to quantise a network on, as it takes them. They are made from the sample, and are always the same.
TypicalInputs calibration_faces(const NetworkDescription& description);

}  // namespace anfe
