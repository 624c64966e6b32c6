#pragma once

#include "anfe/base/lazy.hpp"
#include "anfe/inference/network.hpp"
#include "detectors.hpp"

namespace anfe {

/// A network's input has sides that are multiples of this.
inline constexpr int input_step = 32;

/// What a network saw in one view.
struct Sighting {
  Face face;        ///< in the image's positions
  double angle;     ///< by how many degrees the view turned the image clockwise, from -180 to 180
  double roll;      ///< how many more would set the face upright, by its landmarks
  float seen_size;  ///< of the face in the view
};

/// Runs a neural detector on single views. Thread-safe.
class FaceNetwork {
 public:
  FaceNetwork(const DetectorNetwork& kind, const WeightsFile& weights);

  const DetectorNetwork& kind() const { return kind_; }

  /// The faces that reach `min_score`, surest first. `to_view` made the view of an image of that size; it may
  /// mirror the image left to right before it turns and scales it.
  std::vector<Sighting> look(const cv::Mat& view, const Transform& to_view, cv::Size image,
                             float min_score) const;

 private:
  DetectorNetwork kind_;
  Lazy<Network> network_;
};

}  // namespace anfe
