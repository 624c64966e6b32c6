#pragma once

#include <dlib/array2d.h>

#include <opencv2/imgproc.hpp>

namespace anfe {

/// 8-bit BGR as the grey picture that dlib takes.
inline dlib::array2d<unsigned char> to_dlib_grey(const cv::Mat& picture) {
  dlib::array2d<unsigned char> grey(picture.rows, picture.cols);
  cv::cvtColor(picture, cv::Mat(picture.size(), CV_8U, &grey[0][0]), cv::COLOR_BGR2GRAY);
  return grey;
}

}  // namespace anfe
