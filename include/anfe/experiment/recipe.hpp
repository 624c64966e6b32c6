#pragma once

#include "anfe/experiment/plan.hpp"

namespace anfe {

/// One paper's configuration of the pipeline, from a file; docs/comparison.md describes it.
struct Recipe {
  std::string name;  ///< the file's, without `.json`
  std::vector<std::string> detectors;
  std::optional<Alignment> alignment;
  std::vector<Size> sizes;  ///< of the training set, beside "all"
  Plan plan;

  /// With the recipe's embedders, and its detectors and alignment where `pipeline` leaves them unset.
  PipelineOptions fill(PipelineOptions pipeline) const;

  /// As a recipe file, with a head for each embedder.
  Json to_json() const;
};

/// A name with a `/` or ending in `.json` is a file's; any other must be a shipped recipe's.
fs::path recipe_file(const std::string& name);

/// All that can be checked without images is checked. If `pipeline` names embedders, only what they allow is
/// kept.
std::vector<Recipe> read_recipes(const std::vector<std::string>& names, const PipelineOptions& pipeline);

}  // namespace anfe
