// CenterFace. Outputs are planes at stride 4: heat, log size, offset and landmarks, each pair as (y, x).
#include <cmath>

#include "detectors.hpp"

namespace anfe {
namespace {

constexpr int stride = 4;

std::vector<std::size_t> output_sizes(cv::Size input) {
  const std::size_t cells = (input / stride).area();
  return {cells, 2 * cells, 2 * cells, 10 * cells};
}

std::vector<Face> decode(const Outputs& outputs, cv::Size input, float min_score) {
  const int columns = input.width / stride, cells = (input / stride).area();
  std::vector<Face> faces;
  for (int cell = 0; cell < cells; ++cell) {
    if (outputs[0][cell] < min_score) continue;
    const auto pair = [&](int output, int k) {
      return cv::Point2f(outputs[output][(2 * k + 1) * cells + cell], outputs[output][2 * k * cells + cell]);
    };
    const cv::Point2f position = cv::Point(cell % columns, cell / columns);
    const cv::Rect2f box = box_around((position + pair(2, 0) + cv::Point2f(0.5, 0.5)) * stride,
                                      stride * std::exp(pair(1, 0).x), stride * std::exp(pair(1, 0).y));
    Landmarks landmarks;
    for (int k = 0; k < 5; ++k)
      landmarks[k] = box.tl() + cv::Point2f(pair(3, k).x * box.width, pair(3, k).y * box.height);
    faces.push_back({box, outputs[0][cell], landmarks});
  }
  return faces;
}

}  // namespace

std::unique_ptr<Detector> make_centerface(const WeightsFile& weights) {
  return make_neural_detector({.noticed_size = 16,
                               .surely_upright = 0.85F,
                               .roll_gain = 1.3,
                               .output_sizes = output_sizes,
                               .decode = decode},
                              weights);
}

}  // namespace anfe
