#pragma once

#include "anfe/experiment/model.hpp"
#include "anfe/experiment/plan.hpp"

namespace anfe {

struct BuildOptions {
  std::vector<Size> sizes = {{100}, {200}, {300}, {400}, {500}, {1000}};  ///< "all" is always added
  std::string classifier = "whitened";                                    ///< the model's default rule
  std::optional<Plan> plan;  ///< in place of the standard one for the embedders and `classifier`
  std::uint64_t seed = 0;
  int repeats = 1;  ///< shuffles; the n-th is the one that `seed + n - 1` gives
  fs::path box_model;
};

/// The paper's Algorithm 1: shuffle each class, and average the first 100, 200, ... accepted faces.
/// The other rules of the plan are trained on the same faces.
Model build_model(const std::vector<fs::path>& datasets, const DatasetOptions& parts,
                  PipelineOptions pipeline, const BuildOptions& options);

}  // namespace anfe
