// YuNet. Outputs: class scores at three strides, then objectness, boxes and landmarks.
#include <cmath>

#include "detectors.hpp"

namespace anfe {
namespace {

constexpr int strides[] = {8, 16, 32};

std::vector<std::size_t> output_sizes(cv::Size input) {
  std::vector<std::size_t> sizes;
  for (const std::size_t values : {1, 1, 4, 10}) {
    for (const int stride : strides) sizes.push_back(values * (input / stride).area());
  }
  return sizes;
}

std::vector<Face> decode(const Outputs& outputs, cv::Size input, float min_score) {
  std::vector<Face> faces;
  for (int level = 0; level < 3; ++level) {
    const int stride = strides[level], columns = input.width / stride;
    for (int cell = 0; cell < std::ssize(outputs[level]); ++cell) {
      const float score = std::sqrt(std::max(0.0F, outputs[level][cell] * outputs[3 + level][cell]));
      if (score < min_score) continue;
      const cv::Point2f position = cv::Point(cell % columns, cell / columns);
      const auto at = [&](const float* offset) {
        return (position + cv::Point2f(offset[0], offset[1])) * stride;
      };
      const float* box = &outputs[6 + level][4 * cell];
      Landmarks landmarks;
      for (int k = 0; k < 5; ++k) landmarks[k] = at(&outputs[9 + level][10 * cell + 2 * k]);
      faces.push_back(
          {box_around(at(box), stride * std::exp(box[2]), stride * std::exp(box[3])), score, landmarks});
    }
  }
  return faces;
}

}  // namespace

std::unique_ptr<Detector> make_yunet(const WeightsFile& weights) {
  return make_neural_detector({.pixels = {.bgr = true},
                               .noticed_size = 20,
                               .surely_upright = 0.905F,
                               .roll_gain = 2,
                               .output_sizes = output_sizes,
                               .decode = decode},
                              weights);
}

}  // namespace anfe
