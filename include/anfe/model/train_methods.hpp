#pragma once

#include "anfe/model/recipe.hpp"

namespace anfe {

/// Trains recipes on rows of one dataset. Calibration and the ensembles' weights come from cross-validation
/// within those rows, with each person in one fold.
class MethodTrainer {
 public:
  /// `pipeline` gives the threads, pretrained weights, and the cache folder, where networks keep checkpoints.
  /// Both must outlive it.
  MethodTrainer(const EmbeddedDataset& embedded, const PipelineOptions& pipeline);

  /// `rows` must hold both classes. The methods are added to `methods`, under `size`.
  void train(const Recipe& recipe, const Rows& rows, SetSize size, std::uint64_t seed,
             MethodSet& methods) const;

  /// Whether the calibration and the held-out accuracy on these rows would rest on faces that an embedder's
  /// network was trained on. Such faces are kept out of both, unless too few others are left.
  bool is_optimistic(const Rows& rows) const;

  /// The SHA-256 of the weights that the head's classifier starts from; empty unless it is a pretrained
  /// network.
  std::string pretrained_digest(const HeadRecipe& head) const;

 private:
  const EmbeddedDataset& embedded_;
  const PipelineOptions& pipeline_;
  std::vector<bool> seen_;  // by row: a network was trained on it
};

}  // namespace anfe
