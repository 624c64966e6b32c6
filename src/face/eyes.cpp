#include "anfe/face/eyes.hpp"

#include <complex>

#include "anfe/face/align.hpp"

namespace anfe {

Landmarks landmarks_from_eyes(cv::Point2f left, cv::Point2f right) {
  const auto number = [](cv::Point2f point) { return std::complex(point.x, point.y); };
  const Landmarks average = arcface_template(1);
  const std::complex turn_and_scale = number(right - left) / number(average[1] - average[0]);
  Landmarks landmarks;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    const std::complex offset = turn_and_scale * number(average[i] - average[0]);
    landmarks[i] = left + cv::Point2f(offset.real(), offset.imag());
  }
  return landmarks;
}

}  // namespace anfe
