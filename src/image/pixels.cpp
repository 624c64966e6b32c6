// Pictures that a program hands over in memory.
#include <opencv2/imgproc.hpp>

#include "anfe/base/error.hpp"
#include "anfe/image/codec.hpp"
#include "appearance.hpp"
#include "formats.hpp"

namespace anfe {

void check_pixels(const cv::Mat& pixels) {
  if (pixels.empty()) throw Error("the image is empty");
  if (pixels.dims != 2 || pixels.depth() != CV_8U || pixels.channels() == 2 || pixels.channels() > 4)
    throw Error("an image must have 1, 3 or 4 channels of 8 bits");
  check_pixel_count(pixels.cols, pixels.rows);
}

Image image_of_pixels(const cv::Mat& pixels) {
  check_pixels(pixels);
  if (pixels.channels() == 3) return kept(pixels);
  if (pixels.channels() == 4) return kept(on_white(pixels.clone()));
  cv::Mat coloured;
  cv::cvtColor(pixels, coloured, cv::COLOR_GRAY2BGR);
  return kept(coloured);
}

}  // namespace anfe
