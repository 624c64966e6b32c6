#include "descriptors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "anfe/base/numbers.hpp"

namespace anfe {
namespace {

using std::numbers::pi;

constexpr int cell_side = 8;

int lbp_bin_count(const LbpOptions& options) {
  return options.rotation_invariant ? options.points + 2 : options.points * (options.points - 1) + 3;
}

/// A pattern is uniform if its ones form one arc. All others share the last bin.
int lbp_bin(std::uint64_t pattern, const LbpOptions& options) {
  const int points = options.points, ones = std::popcount(pattern);
  const std::uint64_t arc_starts = pattern & ~(pattern << 1 | pattern >> (points - 1));
  if (std::popcount(arc_starts) > 1) return lbp_bin_count(options) - 1;
  if (options.rotation_invariant || ones == 0) return ones;
  if (ones == points) return lbp_bin_count(options) - 2;
  return 1 + (ones - 1) * points + (points - std::countr_zero(arc_starts)) % points;
}

/// Where a neighbour lies along one axis: the pixel before it, and its distance from that.
struct Between {
  int pixel;
  double share;
};

/// For each pixel along an axis of a picture that has been given a margin.
std::vector<Between> neighbours_along(int side, double offset, int margin) {
  std::vector<Between> places(side);
  for (int i = 0; i < side; ++i) {
    const double place = i + rounded(offset, 5);  // so that sin(pi) is 0
    places[i] = {cvFloor(place) + margin, place - std::floor(place)};
  }
  return places;
}

/// A bit for each neighbour that is not darker than the pixel. Outside the picture all is black.
std::vector<std::uint32_t> lbp_patterns(const cv::Mat& grey, const LbpOptions& options) {
  const int side = grey.rows, margin = options.radius + 1;
  cv::Mat padded;
  cv::copyMakeBorder(grey, padded, margin, margin, margin, margin, cv::BORDER_CONSTANT);
  std::vector<std::uint32_t> patterns(grey.total());
  for (int point = 0; point < options.points; ++point) {
    const double angle = 2 * pi * point / options.points;
    const auto rows = neighbours_along(side, -options.radius * std::sin(angle), margin);
    const auto columns = neighbours_along(side, options.radius * std::cos(angle), margin);
    for (int y = 0; y < side; ++y) {
      const uchar *above = padded.ptr(rows[y].pixel), *below = padded.ptr(rows[y].pixel + 1);
      for (int x = 0; x < side; ++x) {
        const auto [left, share] = columns[x];
        const double top = (1 - share) * above[left] + share * above[left + 1];
        const double bottom = (1 - share) * below[left] + share * below[left + 1];
        const bool set = (1 - rows[y].share) * top + rows[y].share * bottom >= grey.at<uchar>(y, x);
        patterns[y * side + x] |= std::uint32_t{set} << point;
      }
    }
  }
  return patterns;
}

constexpr int hog_bins = 9;
using HogCell = cv::Vec<double, hog_bins>;

cv::Mat_<HogCell> hog_cells(const cv::Mat_<uchar>& grey) {
  const int side = grey.rows, count = side / cell_side;
  cv::Mat_<HogCell> cells(count, count, HogCell());
  for (int y = 0; y < count * cell_side; ++y) {
    for (int x = 0; x < count * cell_side; ++x) {
      const int across = x == 0 || x == side - 1 ? 0 : grey(y, x + 1) - grey(y, x - 1);
      const int down = y == 0 || y == side - 1 ? 0 : grey(y + 1, x) - grey(y - 1, x);
      const int bin = (cvFloor(std::atan2(down, across) / pi * hog_bins) + hog_bins) % hog_bins;
      cells(y / cell_side, x / cell_side)[bin] += std::hypot(down, across) / (cell_side * cell_side);
    }
  }
  return cells;
}

/// The picture times a plane wave. Blurring that gives the magnitude of a Gabor wavelet's response, with
/// two one-dimensional filters in place of a square one.
cv::Mat times_wave(const cv::Mat_<float>& picture, double wavelength, double angle) {
  const auto wave = [&](double distance) {
    return std::complex<float>(std::polar(1.0, 2 * pi * distance / wavelength));
  };
  std::vector<std::complex<float>> along_row(picture.cols);
  for (int x = 0; x < picture.cols; ++x) along_row[x] = wave(x * std::cos(angle));
  cv::Mat_<std::complex<float>> product(picture.size());
  for (int y = 0; y < picture.rows; ++y) {
    const std::complex<float> at_row = wave(y * std::sin(angle));
    for (int x = 0; x < picture.cols; ++x) product(y, x) = picture(y, x) * at_row * along_row[x];
  }
  return product;
}

void append(Embedding& values, const cv::Mat& more) {
  const cv::Mat_<float> floats = more.reshape(1);
  values.insert(values.end(), floats.begin(), floats.end());
}

}  // namespace

Embedding lbp_histograms(const cv::Mat& grey, const LbpOptions& options) {
  const std::vector<std::uint32_t> patterns = lbp_patterns(grey, options);
  const int side = grey.rows, grid = options.grid;
  cv::Mat_<float> counts(grid * grid, lbp_bin_count(options), 0.0F);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      ++counts(y * grid / side * grid + x * grid / side, lbp_bin(patterns[y * side + x], options));
  }
  Embedding values;
  for (int cell = 0; cell < counts.rows; ++cell)
    append(values, counts.row(cell) / cv::sum(counts.row(cell))[0]);
  return values;
}

Embedding hog_blocks(const cv::Mat& grey) {
  const cv::Mat cells = hog_cells(grey);
  const auto unit = [](const cv::Mat& block) -> cv::Mat {
    return block / std::sqrt(block.dot(block) + 1e-10);
  };
  Embedding values;
  for (int y = 0; y + 1 < cells.rows; ++y) {
    for (int x = 0; x + 1 < cells.cols; ++x)
      append(values, unit(cv::min(unit(cells(cv::Rect(x, y, 2, 2)).reshape(1)), 0.2)));
  }
  return values;
}

Embedding gabor_magnitudes(const cv::Mat& grey) {
  constexpr int scales = 5, orientations = 8;
  cv::Mat centred;
  grey.convertTo(centred, CV_32F, 1 / 255.0, -cv::mean(grey)[0] / 255);
  Embedding values;
  for (int scale = 0; scale < scales; ++scale) {
    const double wavelength = 4 * std::pow(2, scale / 2.0), deviation = wavelength / 2;
    const cv::Mat bell = cv::getGaussianKernel(2 * cvCeil(3 * deviation) + 1, deviation, CV_32F);
    for (int orientation = 0; orientation < orientations; ++orientation) {
      cv::Mat response, parts[2], magnitude, small;
      cv::sepFilter2D(times_wave(centred, wavelength, pi * orientation / orientations), response, CV_32F,
                      bell, bell, {-1, -1}, 0, cv::BORDER_CONSTANT);
      cv::split(response, parts);
      cv::magnitude(parts[0], parts[1], magnitude);
      cv::resize(magnitude, small, grey.size() / cell_side, 0, 0, cv::INTER_AREA);
      append(values, small);
    }
  }
  return values;
}

}  // namespace anfe
