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

}  // namespace anfe
