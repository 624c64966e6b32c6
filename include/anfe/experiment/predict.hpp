#pragma once

#include "anfe/experiment/model.hpp"

namespace anfe {

struct PredictOptions {
  ModelOptions model;
  std::string rule;          ///< empty: the model's best
  std::optional<Size> size;  ///< unset: the largest
  double min_confidence = 0;

  /// A face that the ensemble's first member is this sure of gets that member's answer, and no other network
  /// runs. Unset: the model's own, if it is a cascade.
  std::optional<double> shortcut;
};

struct LabelledFace {
  Face face;
  std::string label;               ///< female, male or uncertain
  std::optional<double> p_female;  ///< unset if the model is not calibrated
};

struct Prediction {
  std::string path;
  Detection detection;
  std::vector<LabelledFace> faces;
};

/// Labels every face of a stream of images.
class Predictor {
 public:
  /// `--faces` defaults to `all` here.
  Predictor(const PredictOptions& options, PipelineOptions pipeline);

  /// The networks that the ready model goes on without.
  const std::vector<std::string>& unavailable() const { return model_.unavailable; }

  /// As `Pipeline::Sink`.
  using Sink = std::function<Delivery(const Prediction&, const std::function<const Image&()>& image)>;

  /// `expected` is the number of images, for the progress bar; 0 if unknown.
  StatusCounts run(const Pipeline::Source& source, std::size_t expected, const Sink& sink);

 private:
  Prediction label(const ProcessedImage& processed) const;

  PredictOptions options_;
  Model model_;
  Rules rules_;
  Pipeline pipeline_;
};

}  // namespace anfe
