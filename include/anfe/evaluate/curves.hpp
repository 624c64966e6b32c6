#pragma once

#include <span>
#include <vector>

#include "anfe/evaluate/metrics.hpp"

// What depends on the scores and not just on the labels given. Skipped images are left out.
namespace anfe {

struct RocPoint {
  double false_positive_rate;
  double true_positive_rate;
};

struct Roc {
  std::vector<RocPoint> points;  ///< from (0, 0) to (1, 1), one for each distinct score
  double area;
  Interval area_interval;  ///< by the method of DeLong, DeLong and Clarke-Pearson
};

Roc roc_of(std::span<const Answer> answers);

struct ReliabilityBin {
  std::size_t images = 0;
  double mean_probability = 0;
  double female_share = 0;
};

/// Ten bins of `p_female` of equal width. Empty ones are left out.
std::vector<ReliabilityBin> reliability_of(std::span<const Answer> answers);

/// The expected calibration error: the bins' gaps between probability and share, weighted by their images.
double calibration_error(std::span<const ReliabilityBin> bins);

}  // namespace anfe
