#include "anfe/experiment/predict.hpp"

#include <algorithm>

#include "anfe/base/console.hpp"
#include "anfe/evaluate/metrics.hpp"

namespace anfe {
namespace {

PipelineOptions for_rules(const PipelineOptions& given, const Model& model, const Rules& rules) {
  PipelineOptions options = with_model_defaults(given, model);
  options.embedders = rules.embedders();
  options.faces = given.faces.value_or(FaceRule::all);
  return options;
}

}  // namespace

Predictor::Predictor(const PredictOptions& options, const PipelineOptions& pipeline)
    : options_(options),
      model_(open_model(options.model, pipeline)),
      rules_(model_.rules.for_method(best_method(model_, options.rule, options.size))),
      first_member_{{rules_.heads.front()}},
      pipeline_(for_rules(pipeline, model_, rules_)) {
  check_fingerprints(model_, pipeline_.embedders());
  pipeline_.still_needs = [this, first = first_member_.embedders().size()](
                              std::size_t embedder, const ProcessedImage& so_far, std::size_t face) {
    return embedder < first || !takes_shortcut(so_far, face);
  };
  if (options.min_confidence > 0 && !rules_.heads.front().slope) {
    throw UsageError("{} is not calibrated, so --min-confidence cannot be used with it", model_.source);
  }
  if (rules_.blends.empty() && model_.embedders.size() > 1)
    note("using {}", rules_.heads.front().method.key());
}

double Predictor::score(const Rules& rules, const ProcessedImage& processed, std::size_t face) {
  Matrices matrices;
  for (const std::string& name : rules.embedders()) {
    const Embedding& vector = processed.embeddings[matrices.size()][face];
    matrices[name] = Matrix::Map(vector.data(), 1, std::ssize(vector));
  }
  return apply_rules(rules, matrices, {0}, 1).back().log_odds[0];
}

bool Predictor::takes_shortcut(const ProcessedImage& processed, std::size_t face) const {
  return options_.shortcut < 1 &&
         probability_of(std::abs(score(first_member_, processed, face))) >= options_.shortcut;
}

Prediction Predictor::label(const ProcessedImage& processed) const {
  Prediction prediction{processed.sample.path, processed.outcome.detection};
  for (std::size_t f = 0; f < prediction.detection.faces.size(); ++f) {
    const double log_odds = score(takes_shortcut(processed, f) ? first_member_ : rules_, processed, f);
    const bool sure = probability_of(std::abs(log_odds)) >= options_.min_confidence;
    prediction.faces.push_back(
        {prediction.detection.faces[f], sure ? to_string(label_of_score(log_odds)) : "uncertain",
         rules_.heads.front().slope ? std::optional(probability_of(log_odds)) : std::nullopt});
  }
  return prediction;
}

StatusCounts Predictor::run(const Pipeline::Source& source, std::size_t expected, const Sink& sink) {
  StatusCounts counts;
  Progress progress("images", expected);
  pipeline_.run(source, [&](const ProcessedImage& processed, const auto& image) -> Delivery {
    return [&, status = processed.outcome.detection.status, deliver = sink(label(processed), image)] {
      deliver();
      counts.add(status);
      progress.advance();
    };
  });
  return counts;
}

}  // namespace anfe
