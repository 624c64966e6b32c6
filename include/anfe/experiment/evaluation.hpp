#pragma once

#include "anfe/experiment/model.hpp"
#include "anfe/experiment/results.hpp"

namespace anfe {

struct EvaluationOptions {
  ModelOptions model;
  std::vector<Size> test_sizes = {{500}, {1000}};  ///< "all" is always added
  std::uint64_t seed = 0;
  std::vector<std::string> baselines;  ///< gender classifiers from the catalogue
  std::vector<fs::path> predictions;   ///< other tools' answers, as CSV
  bool keep_trained = false;           ///< count images and persons that the model was trained on
  bool with_embeddings = false;
};

/// The paper's Algorithm 2, for every rule of the model and for the baselines, on the same faces.
Results evaluate_model(const std::vector<fs::path>& datasets, const DatasetOptions& parts,
                       PipelineOptions pipeline, const EvaluationOptions& options);

/// Another tool's answers, from a table with a path and a predicted label, a `p_female`, or both. The row
/// takes the file's name. A path may be given from any folder, or by its last names if they fit only one
/// image.
Scores read_other_tool(const fs::path& file, const std::vector<Sample>& samples);

inline const std::string baseline_rule = "baseline";

}  // namespace anfe
