#include "picture_file.hpp"

#include <opencv2/core.hpp>

namespace anfe {

void PictureFile::put(std::size_t number, const Embedding& picture) {
  width_ = std::ssize(picture);
  std::vector<std::uint8_t> pixels;
  cv::Mat(picture).convertTo(pixels, CV_8U);
  file_.write_at(number * width_, std::as_bytes(std::span(pixels)));
}

Eigen::RowVectorXf PictureFile::row(std::size_t number) const {
  Eigen::RowVectorX<std::uint8_t> pixels(width_);
  file_.read_at(number * width_, std::as_writable_bytes(std::span(pixels.data(), pixels.size())));
  return pixels.cast<float>();
}

}  // namespace anfe
