#pragma once

#include "trial.hpp"

// The figures of a comparison.
namespace anfe {

/// One method over all folds.
struct Entrant {
  std::string recipe;
  std::vector<Trial> trials;   ///< by fold
  double milliseconds_a_face;  ///< from the file to the score; NaN if unknown

  double held_out_accuracy() const;
};

/// A row of `summary`. Its counts and intervals are over all folds together, and its rates are the folds'
/// means; `folds` has each one's figures.
Json summary_over_folds(const Results& results, const Scores& scores, const Entrant& entrant,
                        const std::vector<Fold>& folds);

/// The rows of `paired_tests`: the main method against each other one at full size, or all pairs of those.
/// Each test uses the images that both classified, and Holm's correction spans all the rows.
Json paired_tests(const Results& results, const std::vector<Fold>& folds, bool all_pairs);

}  // namespace anfe
