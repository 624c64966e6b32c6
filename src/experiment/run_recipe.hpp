#pragma once

#include "anfe/results/summary.hpp"
#include "folds.hpp"

namespace anfe {

/// One method of a comparison, over all folds.
struct TestedMethod {
  Scores scores;  ///< each image's, from the fold that tested it
  Trainings trainings;
  double held_out_accuracy = 0;  ///< the folds' mean
};

/// Trains and tests each of the recipe's methods, at each size that all folds can fill.
std::vector<TestedMethod> run_recipe(const Recipe& recipe, const EmbeddedDataset& embedded,
                                     std::vector<Fold> folds, const PipelineOptions& pipeline,
                                     std::uint64_t seed);

}  // namespace anfe
