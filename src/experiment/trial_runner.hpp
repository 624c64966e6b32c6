#pragma once

#include "anfe/model/train_methods.hpp"
#include "anfe/results/trial.hpp"
#include "folds.hpp"

namespace anfe {

/// Trains and tests recipes on folds, through the cache.
class TrialRunner {
 public:
  /// Both must outlive it.
  TrialRunner(const EmbeddedDataset& embedded, const PipelineOptions& pipeline, std::uint64_t seed);

  /// A trial for each head and then each ensemble. `fold` holds only accepted faces.
  std::vector<Trial> run(const Recipe& recipe, const Fold& fold, SetSize size);

  /// How many trainings came from the cache.
  std::size_t resumed() const { return resumed_; }

 private:
  std::string key_of(const Recipe& recipe, const Fold& fold, SetSize size);
  std::vector<Trial> train_and_test(const Recipe& recipe, const Fold& fold, SetSize size) const;
  Trial test(const Method& method, const MethodSet& trained, const Rows& rows) const;

  const EmbeddedDataset& embedded_;
  fs::path cache_folder_;
  MethodTrainer trainer_;
  std::uint64_t seed_;
  std::map<std::string, std::string> digests_;  // of each embedder's embeddings

  /// By classifier, so that a file is hashed once and not for each fold.
  std::map<std::string, std::string> pretrained_digests_;
  std::size_t resumed_ = 0;
};

}  // namespace anfe
