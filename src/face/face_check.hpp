#pragma once

#include "anfe/face/face.hpp"
#include "anfe/image/pyramid.hpp"

namespace anfe {

/// Detectors take some round things with spots for faces. This asks a small network of ANFE's own, which has
/// seen many such things. Thread-safe.
bool looks_like_a_face(Pyramid& picture, const Face& face);

}  // namespace anfe
