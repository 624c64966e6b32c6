#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "anfe/face/detection.hpp"
#include "anfe/face/face.hpp"
#include "anfe/image/pyramid.hpp"
#include "anfe/weights/store.hpp"

namespace anfe {

/// What one call of a detector looks for.
struct Search {
  double min_score;
  double smallest_face;         ///< in the image's pixels. Smaller ones may be found too.
  int turns = 0;                ///< the clockwise quarter turns after which the faces are about upright
  bool only_centre = false;     ///< only a face that covers the image's centre is wanted
  std::span<const Face> known;  ///< found before, and not wanted again
};

/// Thread-safe. Networks are loaded on first use.
class Detector {
 public:
  virtual ~Detector() = default;

  /// Faces that reach `min_score`, in the unturned image's positions. Memory does not grow with the image.
  virtual std::vector<Face> detect(Pyramid& picture, const Search& search) const = 0;
};

/// What a detector tells about a face's position.
enum class Locates { landmarks, box, nothing };

struct DetectorKind {
  std::string_view name;
  Locates locates;
  bool has_weights;  ///< in the catalogue, under the same name
  std::unique_ptr<Detector> (*make)(const WeightsFile&);
};

const std::vector<DetectorKind>& detector_kinds();

}  // namespace anfe
