#pragma once

#include "anfe/embed/embedder.hpp"

// The hand-crafted descriptors. Each takes a square 8-bit grey picture.
namespace anfe {

struct LbpOptions {
  int points = 8;  ///< up to 32
  int radius = 1;
  int grid = 1;  ///< a histogram for each of grid x grid cells

  /// Uniform patterns that differ only by a rotation share a bin: points + 2 bins in place of
  /// points (points - 1) + 3.
  bool rotation_invariant = false;
};

/// Histograms of uniform local binary patterns, each summing to 1. The patterns are scikit-image's.
Embedding lbp_histograms(const cv::Mat& grey, const LbpOptions& options);

/// Nine orientations in cells of 8x8 pixels, normalised by L2-Hys in each block of 2x2 cells, as in
/// scikit-image.
Embedding hog_blocks(const cv::Mat& grey);

/// The magnitudes of 5 scales x 8 orientations of Gabor wavelets, each averaged over cells of 8x8 pixels.
Embedding gabor_magnitudes(const cv::Mat& grey);

}  // namespace anfe
