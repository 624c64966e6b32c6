#pragma once

#include "anfe/model/method_set.hpp"
#include "anfe/pipeline/pipeline.hpp"

namespace anfe {

/// Scores single images that an evaluation has changed, by its model's methods and its baselines.
/// Thread-safe.
class FaceScorer {
 public:
  /// The embedders of `pipeline` are those of `methods`, and then the baselines. `methods` must outlive it.
  FaceScorer(const MethodSet& methods, const PipelineOptions& pipeline)
      : methods_(methods), pipeline_(pipeline), embedders_(pipeline_.embedders()) {}

  /// Whether the method is one of the model's or a baseline from the catalogue, and not another tool's
  /// answers.
  bool can_score(const Method& method) const;

  /// The log-odds for each of `wanted`; `not_classified` if no face is accepted.
  std::vector<float> score(InputImage input, const std::vector<Method>& wanted) const;

 private:
  const MethodSet& methods_;
  Pipeline pipeline_;
  std::vector<EmbedderIdentity> embedders_;
};

/// The image as the evaluation read it. Throws if the file has changed since.
Image read_again(const Sample& sample, const Outcome& outcome);

}  // namespace anfe
