#pragma once

#include <memory>
#include <string>
#include <vector>

#include "anfe/face/face.hpp"
#include "anfe/model/weights.hpp"

namespace anfe {

/// The paper's thresholds. A detection below either is not a face.
struct FaceLimits {
  double min_score = 0.8;  ///< detectors without a probability use a threshold of their own
  double min_size = 40;    ///< the box's longer side, in pixels

  /// In an image under 120 px, a face that spans a third of it needs only 30 px. Not the paper's rule.
  bool allow_thumbnails = false;

  double min_size_in(cv::Size image) const {
    const double third = std::max(image.width, image.height) / 3.0;
    return allow_thumbnails ? std::min(min_size, std::max(30.0, third)) : min_size;
  }

  /// The smallest face that is searched for: `min_size`, or 1/40 of the longer side if that is more.
  double smallest_face(cv::Size image) const {
    return std::max({min_size_in(image), 10.0, std::max(image.width, image.height) / 40.0});
  }
};

/// Thread-safe. Networks are loaded on first use.
class Detector {
 public:
  virtual ~Detector() = default;

  /// The faces that are upright once the image is turned clockwise by `turns` quarters, in the unturned
  /// image's positions. All reach `min_score`; some may be below `min_size`.
  virtual std::vector<Face> detect(const Image& image, int turns, const FaceLimits& limits) const = 0;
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
