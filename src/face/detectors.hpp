#pragma once

#include "anfe/face/detector.hpp"
#include "anfe/inference/pixel_format.hpp"

namespace anfe {

std::unique_ptr<Detector> make_retinaface(const WeightsFile& weights);
std::unique_ptr<Detector> make_centerface(const WeightsFile& weights);
std::unique_ptr<Detector> make_yunet(const WeightsFile& weights);
std::unique_ptr<Detector> make_hog(const WeightsFile& unused);
std::unique_ptr<Detector> make_haar(const WeightsFile& unused);

using Outputs = std::vector<std::vector<float>>;

/// All that differs between the neural detectors.
struct DetectorNetwork {
  PixelFormat pixels;

  /// Nearly every face of this many pixels in a view is proposed.
  double noticed_size;

  /// The network also accepts some faces that lie on their side or upside down, with wrong landmarks, but
  /// it seldom gives them this score.
  float surely_upright;

  /// A face's roll, as a multiple of the one that its landmarks show.
  double roll_gain;

  /// The number of values in each output, for an input of this size.
  std::vector<std::size_t> (*output_sizes)(cv::Size input);

  /// Every detection that reaches `min_score`, in the input's positions.
  std::vector<Face> (*decode)(const Outputs& outputs, cv::Size input, float min_score);
};

std::unique_ptr<Detector> make_neural_detector(const DetectorNetwork& network, const WeightsFile& weights);

}  // namespace anfe
