#pragma once

#include "anfe/model/model.hpp"
#include "anfe/pipeline/source.hpp"

namespace anfe {

/// The paper's.
inline const std::vector<SetSize> default_train_sizes = {{100}, {200}, {300}, {400}, {500}, {1000}};

struct BuildOptions {
  /// Unset: the recipe's, or `default_train_sizes`. "All" is always added.
  std::optional<std::vector<SetSize>> sizes;
  std::string classifier = "whitened";  ///< the model's default rule
  std::optional<Recipe> recipe;         ///< in place of the standard one for the embedders and `classifier`
  std::uint64_t seed = 0;
  int repeats = 1;     ///< shuffles; the n-th is the one that `seed + n - 1` gives
  fs::path box_model;  ///< a model file to include, for detectors that give no landmarks
};

/// The paper's Algorithm 1: shuffle each class, and average the first 100, 200, ... accepted faces.
/// The recipe's other methods are trained on the same faces.
Model build(const Source& source, PipelineOptions pipeline = {}, const BuildOptions& options = {});

}  // namespace anfe
