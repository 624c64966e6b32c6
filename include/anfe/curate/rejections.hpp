#pragma once

#include "anfe/dataset/marks.hpp"

namespace anfe {

/// Sets aside the images that reviewers marked as a child or as bad, and the other images of each such child,
/// but for those that reviewers gave a label.
void set_aside_rejected(std::vector<Sample>& samples);

}  // namespace anfe
