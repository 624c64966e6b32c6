#pragma once

#include "anfe/pipeline/face_times.hpp"
#include "anfe/results/summary.hpp"
#include "trial_runner.hpp"

namespace anfe {

/// One method of a comparison, over all folds.
struct TestedMethod {
  Scores scores;  ///< each image's, from the fold that tested it
  Trainings trainings;
  double held_out_accuracy = 0;  ///< the folds' mean
};

/// Trains and tests one recipe on one dataset, which both must outlive it.
class RecipeRunner {
 public:
  RecipeRunner(const Recipe& recipe, const EmbeddedDataset& embedded, PipelineOptions pipeline,
               std::uint64_t seed)
      : recipe_(recipe),
        embedded_(embedded),
        pipeline_(std::move(pipeline)),
        times_(embedded, pipeline_),
        trials_(embedded, pipeline_, seed) {}

  /// Each of the recipe's methods, at each size that all folds can fill.
  std::vector<TestedMethod> run(std::vector<Fold> folds);

 private:
  const Recipe& recipe_;
  const EmbeddedDataset& embedded_;
  PipelineOptions pipeline_;
  FaceTimes times_;
  TrialRunner trials_;
};

}  // namespace anfe
