#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "anfe/evaluate/metrics.hpp"

// Accuracy by cell of a fairness audit, where one person's images are not independent of each other.
namespace anfe {

/// One classified image.
struct Observation {
  std::size_t cell;
  std::size_t person;  ///< any number, and one of its own if the person is unknown; may be in several cells
  bool right;
};

struct CellAccuracy {
  std::size_t images = 0;
  double accuracy = NAN;
  double effective_images = 0;  ///< so many independent images would tell as much
  Interval interval{NAN, NAN};  ///< Wilson's, for the effective images
};

/// For cells of any size. A cell with few mistakes cannot show how alike a person's images fare, so the
/// fewer it has, the more each person counts as a single image.
std::vector<CellAccuracy> cell_accuracies(std::span<const Observation> observations, std::size_t cells);

struct AccuracyGap {
  std::size_t best;   ///< the first of equals
  std::size_t worst;  ///< the first of equals, but never `best`
  double gap;         ///< best accuracy less worst, as Fairlearn's `MetricFrame.difference()`
  Interval interval;
};

/// Cells without observations are passed over; with fewer than two others there is no gap.
///
/// Each pair of cells gets Newcombe's interval for its difference, corrected for continuity, from the
/// effective images. The gap's lower limit is the largest of the pairs', or 0. Since any pair can come out on
/// top by chance, these are widened to hold for all pairs at once (max-t), by a wild bootstrap over persons.
/// The upper limit is the largest of the pairs' plain ones: it only has to hold for the pair that is truly
/// furthest apart.
///
/// Chance alone makes `gap` too large, so with many cells it lies in the upper part of its interval.
std::optional<AccuracyGap> accuracy_gap(std::span<const Observation> observations, std::size_t cells,
                                        std::uint64_t seed);

}  // namespace anfe
