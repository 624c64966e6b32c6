#pragma once

#include "anfe/experiment/plan.hpp"
#include "folds.hpp"

namespace anfe {

/// One method, trained and tested on one fold.
struct Trial {
  Method method;
  std::vector<float> log_odds;  ///< for each of the fold's accepted test faces
  double held_out_accuracy = 0;
  double training_seconds = 0;
  double scoring_seconds = 0;  ///< for all those faces, on one thread
  bool substitute = false;
  std::vector<std::string> embedders;
  Json report;  ///< as in `Fitted`
};

/// Runs plans on folds, through the cache.
class TrialRunner {
 public:
  TrialRunner(const EmbeddedDataset& embedded, const PipelineOptions& pipeline, std::uint64_t seed);

  /// A trial for each head and then each ensemble. `fold` holds only accepted faces.
  std::vector<Trial> run(const Plan& plan, const Fold& fold, Size size);

  /// How many trainings came from the cache.
  std::size_t resumed() const { return resumed_; }

 private:
  std::string key_of(const Plan& plan, const Fold& fold, Size size);
  std::vector<Trial> train_and_test(const Plan& plan, const Fold& fold, Size size) const;

  const EmbeddedDataset& embedded_;
  const PipelineOptions& pipeline_;
  std::uint64_t seed_;
  std::map<std::string, std::string> digests_;  // of each embedder's vectors
  std::map<std::string, std::string>
      pretrained_digests_;  // by classifier; a file is hashed once, not for each fold
  std::size_t resumed_ = 0;
};

}  // namespace anfe
