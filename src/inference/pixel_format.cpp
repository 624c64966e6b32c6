#include "anfe/inference/pixel_format.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

namespace anfe {

Shape PixelFormat::shape(std::int64_t count, std::int64_t width, std::int64_t height) const {
  return channels_last ? Shape{count, height, width, 3} : Shape{count, 3, height, width};
}

Tensor PixelFormat::to_tensor(std::span<const cv::Mat> pictures) const {
  const cv::Size size = pictures.front().size();
  Tensor tensor{shape(std::ssize(pictures), size.width, size.height),
                std::vector<float>(pictures.size() * 3 * size.area())};
  float* next = tensor.values.data();
  for (const cv::Mat& picture : pictures) {
    cv::Scalar own_mean, own_deviation;
    if (standardise) cv::meanStdDev(picture.reshape(1), own_mean, own_deviation);
    std::array<cv::Mat, 3> channels, planes;
    cv::split(picture, channels.data());
    for (int c = 0; c < 3; ++c) {
      const double scale = 1 / (standardise ? std::max(own_deviation[0], 1.0) : deviation[c]);
      if (!channels_last) planes[c] = cv::Mat(size, CV_32F, next + c * size.area());
      channels[bgr ? c : 2 - c].convertTo(planes[c], CV_32F, scale,
                                          -scale * (standardise ? own_mean[0] : mean[c]));
    }
    if (channels_last) cv::merge(planes.data(), 3, cv::Mat(size, CV_32FC3, next));
    next += 3 * size.area();
  }
  return tensor;
}

}  // namespace anfe
