#include "masked_face.hpp"

#include <opencv2/imgproc.hpp>

#include "anfe/face/eyes.hpp"

namespace anfe {
namespace {

const cv::Size crop_size(91, 127);
constexpr float eye_distance = 38, eye_height = 54;

/// Evens out light from one side: each half is equalised by itself, and fades into the equalised whole
/// towards the middle, so that there is no seam.
cv::Mat equalise_halves(const cv::Mat& grey) {
  const int middle = grey.cols / 2;
  cv::Mat whole, halves(grey.size(), CV_8U), blended(grey.size(), CV_8U);
  cv::equalizeHist(grey, whole);
  for (const cv::Range half : {cv::Range(0, middle), cv::Range(middle, grey.cols)})
    cv::equalizeHist(grey.colRange(half), halves.colRange(half));
  for (int x = 0; x < grey.cols; ++x) {
    const double own_share = std::min(1.0, 4.0 * std::abs(x - middle) / grey.cols);
    cv::addWeighted(halves.col(x), own_share, whole.col(x), 1 - own_share, 0, blended.col(x));
  }
  return blended;
}

}  // namespace

Crop masked_face_crop(bool by_landmarks) {
  Crop crop{.size = crop_size, .border = Border::edge};
  if (by_landmarks) {
    const float left = (crop_size.width - eye_distance) / 2;
    crop.landmarks = landmarks_from_eyes({left, eye_height}, {left + eye_distance, eye_height});
  } else {
    crop.box = BoxStyle::square;
    crop.box_scale = {1, 1.4F};
    crop.raise = 0.1F;
  }
  return crop;
}

cv::Mat mask_face(const cv::Mat& grey, int side) {
  cv::Mat smooth, square, masked(grey.size(), CV_8U, 128), inside = cv::Mat::zeros(grey.size(), CV_8U);
  cv::bilateralFilter(equalise_halves(grey), smooth, 0, 20, 2);
  cv::ellipse(inside, cv::Point(grey.size() / 2), grey.size() / 2, 0, 0, 360, 255, cv::FILLED);
  smooth.copyTo(masked, inside);
  cv::resize(masked, square, {side, side}, 0, 0, cv::INTER_AREA);
  return square;
}

}  // namespace anfe
