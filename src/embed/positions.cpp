#include "positions.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "anfe/base/error.hpp"

namespace anfe {
namespace {

/// Keys' cubic with a = -0.5, which PyTorch takes only when it antialiases.
double cubic(double distance) {
  if (distance < 1) return (1.5 * distance - 2.5) * distance * distance + 1;
  return distance < 2 ? ((-0.5 * distance + 2.5) * distance - 4) * distance + 2 : 0;
}

/// What each of `after` samples takes from each of `before`.
cv::Mat antialiased_shares(int before, int after) {
  const double step = static_cast<double>(before) / after;
  cv::Mat_<float> shares(after, before);
  for (int to = 0; to < after; ++to) {
    for (int from = 0; from < before; ++from)
      shares(to, from) = cubic(std::abs(from + 0.5 - (to + 0.5) * step) / std::max(step, 1.0));
    shares.row(to) /= cv::sum(shares.row(to))[0];
  }
  return shares;
}

}  // namespace

cv::Mat resize_positions(const cv::Mat& trained, cv::Size grid, bool antialias) {
  const int side = std::lround(std::sqrt(trained.rows));
  const bool is_square = side > 0 && side * side == trained.rows;
  if (!is_square && grid.area() == trained.rows) return trained;
  if (!is_square) throw Error("its positions are not for a square of patches");

  const cv::Mat down = antialiased_shares(side, grid.height),
                across = antialiased_shares(side, grid.width).t();
  cv::Mat resized(grid.area(), trained.cols, CV_32F);
  for (int channel = 0; channel < trained.cols; ++channel) {
    const cv::Mat before = trained.col(channel).clone().reshape(1, side);
    cv::Mat after;
    if (antialias) {
      after = down * before * across;
    } else {
      cv::resize(before, after, grid, 0, 0, cv::INTER_CUBIC);
    }
    after.reshape(1, grid.area()).copyTo(resized.col(channel));
  }
  return resized;
}

}  // namespace anfe
