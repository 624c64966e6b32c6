// Felzenszwalb, Girshick, McAllester and Ramanan, "Object detection with discriminatively trained part-based
// models", 2010, section 6. The loops run along rows, so that the compiler can use vector instructions.
#include "hog_features.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core.hpp>
#include <span>

#include "wide_vectors.hpp"

namespace anfe {
namespace {

/// A gradient has one of these directions, or the opposite of one.
constexpr int directions = 9, orientations = 2 * directions;
constexpr float cosines[directions] = {1, 0.9397, 0.766, 0.5, 0.1736, -0.1736, -0.5, -0.766, -0.9397};
constexpr float sines[directions] = {0, 0.342, 0.6428, 0.866, 0.9848, 0.9848, 0.866, 0.6428, 0.342};

/// A cell lies in this many blocks of 2 x 2 cells, and is normalised by each.
constexpr int blocks = 4;

/// The features are the orientations, the directions, and a sum for each block.
constexpr int first_direction = orientations, first_sum = orientations + directions;

/// The rows of a plane start at multiples of this many values, which is a cache line.
constexpr int row_step = 16;

using Planes = std::vector<cv::Mat1f>;

/// A value for each of four cells: above left, above right, below left and below right.
using FourCells = float __attribute__((vector_size(16)));

Planes zero_planes(int count, cv::Size size) {
  Planes planes(count);
  for (cv::Mat1f& plane : planes) plane = cv::Mat1f::zeros(size);
  return planes;
}

/// For the pixels of row `y` from 1 to before `end`.
ANFE_WIDE_VECTORS void find_gradients(const cv::Mat1b& grey, int y, int end, float* __restrict lengths,
                                      int* __restrict bins) {
  const uchar *above = grey[y - 1], *row = grey[y], *below = grey[y + 1];
  for (int x = 1; x < end; ++x) {
    const float dx = row[x + 1] - row[x - 1], dy = below[x] - above[x];
    float best = 0;
    int bin = 0;
    for (int direction = 0; direction < directions; ++direction) {
      const float along = dx * cosines[direction] + dy * sines[direction];
      const int orientation = along > 0 ? direction : direction + directions;
      bin = std::abs(along) > best ? orientation : bin;
      best = std::max(best, std::abs(along));
    }
    lengths[x] = std::sqrt(dx * dx + dy * dy);
    bins[x] = bin;
  }
}

/// A pixel lies in a square between the centres of four cells, and the nearer ones get more of its vote.
FourCells shares_at(int column, int row) {
  const float right = (column + 0.5F) / hog_cell_side, lower = (row + 0.5F) / hog_cell_side;
  return FourCells{(1 - lower) * (1 - right), (1 - lower) * right, lower * (1 - right), lower * right};
}

/// The votes for each orientation, in each of a row of those squares. The first row and the first square
/// start half a cell outside the picture.
using SquareRow = std::vector<std::array<FourCells, orientations>>;

SquareRow votes_in(const cv::Mat1b& grey, cv::Size cells, int number) {
  constexpr int half = hog_cell_side / 2;
  const int squares = cells.width + 1;
  const int end_x = std::min(cells.width * hog_cell_side, grey.cols) - 1;
  const int end_y = std::min(cells.height * hog_cell_side, grey.rows) - 1;
  std::vector<float> lengths(squares * hog_cell_side);
  std::vector<int> bins(lengths.size());
  SquareRow votes(squares);
  for (int row = 0; row < hog_cell_side; ++row) {
    const int y = number * hog_cell_side - half + row;
    if (y < 1 || y >= end_y) continue;
    find_gradients(grey, y, end_x, &lengths[half], &bins[half]);
    // In this order, no addition waits for the one before it.
    for (int column = 0; column < hog_cell_side; ++column) {
      const FourCells shares = shares_at(column, row);
      for (int square = 0; square < squares; ++square) {
        const int x = square * hog_cell_side + column;
        votes[square][bins[x]] += lengths[x] * shares;
      }
    }
  }
  return votes;
}

/// A plane for each orientation.
Planes histograms_of(const cv::Mat1b& grey, cv::Size cells) {
  Planes histograms = zero_planes(orientations, cells);
  SquareRow above = votes_in(grey, cells, 0);
  for (int y = 0; y < cells.height; ++y) {
    SquareRow below = votes_in(grey, cells, y + 1);
    for (int bin = 0; bin < orientations; ++bin) {
      float* row = histograms[bin][y];
      for (int x = 0; x < cells.width; ++x)
        row[x] = above[x][bin][3] + above[x + 1][bin][2] + below[x][bin][1] + below[x + 1][bin][0];
    }
    above = std::move(below);
  }
  return histograms;
}

/// Adds a plane for each direction. OpenCV's arithmetic would ask for the processor's make in every call,
/// which is slow in a virtual machine.
void add_directions(Planes& histograms) {
  for (int direction = 0; direction < directions; ++direction) {
    cv::Mat1f sum(histograms.front().size());
    const float *one_way = histograms[direction][0], *other_way = histograms[direction + directions][0];
    std::transform(one_way, one_way + sum.total(), other_way, sum[0], std::plus());
    histograms.push_back(sum);
  }
}

/// One over the length of each block's histograms, by the block's first cell.
cv::Mat1f block_scales(std::span<const cv::Mat1f> by_direction) {
  constexpr float least_energy = 1e-4;
  cv::Mat1f energy = cv::Mat1f::zeros(by_direction.front().size());
  for (const cv::Mat1f& plane : by_direction) {
    std::transform(energy[0], energy[0] + energy.total(), plane[0], energy[0],
                   [](float sum, float votes) { return sum + votes * votes; });
  }
  cv::Mat1f scales(energy.rows - 1, energy.cols - 1);
  for (int y = 0; y < scales.rows; ++y) {
    const float *upper = energy[y], *lower = energy[y + 1];
    for (int x = 0; x < scales.cols; ++x)
      scales(y, x) = 1 / std::sqrt(upper[x] + upper[x + 1] + lower[x] + lower[x + 1] + least_energy);
  }
  return scales;
}

/// Adds the normalised and clipped histogram to `feature`, and to `sum` if there is one. All have one size.
ANFE_WIDE_VECTORS void add_normalised(const cv::Mat1f& histogram, const cv::Mat1f& scales, cv::Mat1f& feature,
                                      cv::Mat1f* sum) {
  constexpr float clip = 0.2F, feature_weight = 0.5F, sum_weight = 0.2357F;
  const int width = histogram.cols;
  for (int y = 0; y < histogram.rows; ++y) {
    const float *votes = histogram[y], *scale = scales[y];
    float *to_feature = feature[y], *to_sum = sum ? (*sum)[y] : nullptr;
    for (int x = 0; x < width; ++x) {
      const float value = std::min(votes[x] * scale[x], clip);
      to_feature[x] += feature_weight * value;
      if (to_sum) to_sum[x] += sum_weight * value;
    }
  }
}

}  // namespace

HogFeatures hog_features(const cv::Mat1b& grey) {
  const auto cells_in = [](int pixels) { return (pixels + hog_cell_side / 2) / hog_cell_side; };
  const cv::Size all_cells(cells_in(grey.cols), cells_in(grey.rows));
  Planes histograms = histograms_of(grey, all_cells);
  add_directions(histograms);
  const cv::Mat1f scales = block_scales(std::span(histograms).subspan(first_direction));

  // The cells at the picture's edge lack some of their blocks, and get no features.
  const cv::Size cells = all_cells - cv::Size(2, 2);
  const cv::Rect inner({1, 1}, cells);
  constexpr int frame = hog_window - 1;
  const cv::Size framed(cv::alignSize(cells.width + frame, row_step), cells.height + frame);
  HogFeatures features{cells, zero_planes(first_sum + blocks, framed)};
  Planes unframed;
  for (const cv::Mat1f& plane : features.planes)
    unframed.push_back(plane(cv::Rect({frame / 2, frame / 2}, cells)));

  const cv::Point to_block[blocks] = {{0, 0}, {0, -1}, {-1, 0}, {-1, -1}};
  for (int i = 0; i < first_sum; ++i) {
    for (int block = 0; block < blocks; ++block) {
      add_normalised(histograms[i](inner), scales(inner + to_block[block]), unframed[i],
                     i < first_direction ? &unframed[first_sum + block] : nullptr);
    }
  }
  return features;
}

}  // namespace anfe
