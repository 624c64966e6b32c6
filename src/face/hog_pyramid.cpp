#include "hog_pyramid.hpp"

#include <vector>

#include "wide_vectors.hpp"

namespace anfe {
namespace {

/// Where each new column lies among the old ones. The first and the last stay in their places. A score reacts
/// to single grey levels, so the steps are added up with dlib's rounding: in floats, and four at a time.
std::vector<float> column_positions(int old_count, int new_count) {
  constexpr int lanes = 4;
  const double step = (old_count - 1.0) / (new_count - 1);
  std::vector<float> positions(new_count);
  for (int x = 0; x < new_count; ++x) {
    const float before = x < lanes ? static_cast<float>((x - lanes) * step) : positions[x - lanes];
    positions[x] = before + static_cast<float>(lanes * step);
  }
  return positions;
}

ANFE_WIDE_VECTORS void blend_rows(const uchar* upper, const uchar* lower, float share_of_lower, int count,
                                  float* __restrict blend) {
  for (int x = 0; x < count; ++x) blend[x] = upper[x] + share_of_lower * (lower[x] - upper[x]);
}

ANFE_WIDE_VECTORS void sample_row(const float* row, const float* positions, int count,
                                  uchar* __restrict sampled) {
  for (int x = 0; x < count; ++x) {
    const int left = static_cast<int>(positions[x]);
    const float value = row[left] + (positions[x] - left) * (row[left + 1] - row[left]);
    sampled[x] = static_cast<uchar>(value + 0.5F);  // NOLINT(bugprone-incorrect-roundings): never negative
  }
}

}  // namespace

cv::Mat1b next_hog_level(const cv::Mat1b& grey) {
  cv::Mat1b smaller(5 * grey.rows / 6, 5 * grey.cols / 6);
  const std::vector<float> positions = column_positions(grey.cols, smaller.cols);
  std::vector<float> blend(grey.cols + 1);
  for (int y = 0; y < smaller.rows; ++y) {
    const double position = y * (grey.rows - 1.0) / (smaller.rows - 1);
    const int upper = static_cast<int>(position), lower = std::min(upper + 1, grey.rows - 1);
    blend_rows(grey[upper], grey[lower], position - upper, grey.cols, blend.data());
    blend.back() = blend[grey.cols - 1];
    sample_row(blend.data(), positions.data(), smaller.cols, smaller[y]);
  }
  return smaller;
}

}  // namespace anfe
