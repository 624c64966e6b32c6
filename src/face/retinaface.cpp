// InsightFace's RetinaFace-10GF, which is an SCRFD. Outputs: scores at three strides, then boxes, then
// landmarks.
#include "detectors.hpp"

namespace anfe {
namespace {

constexpr int strides[] = {8, 16, 32};
constexpr std::size_t anchors_per_cell = 2;

std::vector<std::size_t> output_sizes(cv::Size input) {
  std::vector<std::size_t> sizes;
  for (const std::size_t values : {1, 4, 10}) {
    for (const int stride : strides) sizes.push_back(values * anchors_per_cell * (input / stride).area());
  }
  return sizes;
}

std::vector<Face> decode(const Outputs& outputs, cv::Size input, float min_score) {
  std::vector<Face> faces;
  for (int level = 0; level < 3; ++level) {
    const int stride = strides[level], columns = input.width / stride;
    for (std::size_t i = 0; i < outputs[level].size(); ++i) {
      if (outputs[level][i] < min_score) continue;
      const auto cell = static_cast<int>(i / anchors_per_cell);
      const cv::Point2f anchor = cv::Point(cell % columns, cell / columns);
      const auto at = [&](float x, float y) { return (anchor + cv::Point2f(x, y)) * stride; };
      const float* sides = &outputs[3 + level][4 * i];
      const float* offsets = &outputs[6 + level][10 * i];
      Landmarks landmarks;
      for (int k = 0; k < 5; ++k) landmarks[k] = at(offsets[2 * k], offsets[2 * k + 1]);
      faces.push_back({{at(-sides[0], -sides[1]), at(sides[2], sides[3])}, outputs[level][i], landmarks});
    }
  }
  return faces;
}

}  // namespace

std::unique_ptr<Detector> make_retinaface(const WeightsFile& weights) {
  return make_neural_detector({.pixels = {.mean = {127.5, 127.5, 127.5}, .deviation = {128, 128, 128}},
                               .noticed_size = 14,
                               .surely_upright = 0,
                               .roll_gain = 1.3,
                               .output_sizes = output_sizes,
                               .decode = decode},
                              weights);
}

}  // namespace anfe
