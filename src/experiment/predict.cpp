#include "anfe/experiment/predict.hpp"

#include <algorithm>

#include "anfe/base/console.hpp"
#include "anfe/evaluate/metrics.hpp"
#include "anfe/experiment/cascade.hpp"

namespace anfe {
namespace {

Rules chosen_rules(const Model& model, const PredictOptions& options) {
  Rules rules = model.rules.for_method(best_method(model, options.rule, options.size));
  for (Blend& blend : rules.blends) blend.shortcut = options.shortcut.value_or(blend.shortcut);
  return with_members_on_demand(std::move(rules));
}

PipelineOptions for_rules(const PipelineOptions& given, const Model& model, const Rules& rules) {
  PipelineOptions options = with_model_defaults(given, model);
  options.embedders = rules.embedders();
  options.on_demand = on_demand_for(rules);
  options.faces = given.faces.value_or(FaceRule::all);
  return options;
}

}  // namespace

Predictor::Predictor(const PredictOptions& options, PipelineOptions pipeline)
    : options_(options),
      model_(open_model(options.model, pipeline)),
      rules_(chosen_rules(model_, options)),
      pipeline_(for_rules(pipeline, model_, rules_)) {
  check_fingerprints(model_, pipeline_.embedders());
  if (options.min_confidence > 0 && !rules_.heads.front().slope) {
    throw UsageError("{} is not calibrated, so --min-confidence cannot be used with it", model_.source);
  }
  if (rules_.blends.empty() && model_.embedders.size() > 1)
    note("using {}", rules_.heads.front().method.key());
}

Prediction Predictor::label(const ProcessedImage& processed) const {
  Prediction prediction{processed.sample.path, processed.outcome.detection};
  for (std::size_t f = 0; f < prediction.detection.faces.size(); ++f) {
    const double log_odds = score_face(rules_, processed, f);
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
