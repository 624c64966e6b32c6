#pragma once

#include "anfe/model/model_choice.hpp"
#include "anfe/pipeline/source.hpp"
#include "anfe/results/results.hpp"

namespace anfe {

struct EvaluationOptions {
  std::vector<SetSize> test_sizes = {{500}, {1000}};  ///< "all" is always added
  std::uint64_t seed = 0;
  std::vector<std::string> baselines;  ///< gender classifiers from the catalogue
  std::vector<fs::path> predictions;   ///< other tools' answers, as CSV
  bool keep_trained = false;           ///< count images and persons that the model was trained on
  bool with_embeddings = false;
  std::vector<Degradation> degradations;  ///< also score copies of the images that are spoilt in these ways
  bool occlusion = false;                 ///< also measure what covering each part of a face does
};

/// The paper's Algorithm 2, for every method of the model and for the baselines, on the same faces.
Results evaluate(const Source& source, const ModelChoice& choice = {}, PipelineOptions pipeline = {},
                 const EvaluationOptions& options = {});

}  // namespace anfe
