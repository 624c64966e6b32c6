#include "anfe/experiment/predict.hpp"

#include <unistd.h>

#include <algorithm>

#include "anfe/base/walk.hpp"
#include "anfe/evaluate/metrics.hpp"

namespace anfe {
namespace {

PipelineOptions for_rules(const PipelineOptions& given, const Model& model, const Rules& rules) {
  PipelineOptions options = with_model_defaults(given, model);
  options.embedders = rules.embedders();
  options.faces = given.faces.value_or(FaceRule::all);
  return options;
}

std::vector<std::string> images_at(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return {path == "-" ? "./-" : path};
  std::vector<std::string> images = find_images(path);
  if (images.empty()) note("{}: found no images", path);
  return images;
}

}  // namespace

Predictor::Predictor(const PredictOptions& options, const PipelineOptions& pipeline)
    : min_confidence_(options.min_confidence),
      model_(open_model(options.model, pipeline)),
      rules_(model_.rules.for_method(best_method(model_, options.rule, options.size))),
      pipeline_(for_rules(pipeline, model_, rules_)) {
  check_fingerprints(model_, pipeline_.embedders());
  if (min_confidence_ > 0 && !rules_.heads.front().slope) {
    throw UsageError("{} is not calibrated, so --min-confidence cannot be used with it", model_.source);
  }
  if (rules_.blends.empty() && model_.embedders.size() > 1)
    note("using {}", rules_.heads.front().method.key());
}

Prediction Predictor::label(const ProcessedImage& processed) const {
  Prediction prediction{processed.sample.path, processed.outcome.detection};
  const std::vector<Face>& faces = prediction.detection.faces;
  if (faces.empty()) return prediction;

  Matrices matrices;
  const std::vector<std::string> names = rules_.embedders();
  for (std::size_t e = 0; e < names.size(); ++e) {
    Matrix& matrix = matrices[names[e]] = Matrix(faces.size(), processed.embeddings[e].front().size());
    for (std::size_t f = 0; f < faces.size(); ++f)
      std::ranges::copy(processed.embeddings[e][f], matrix.row(f).begin());
  }
  const Scores scores = apply_rules(rules_, matrices, all_rows(faces.size()), 1).back();
  for (std::size_t f = 0; f < faces.size(); ++f) {
    const double log_odds = scores.log_odds[f];
    const bool sure = probability_of(std::abs(log_odds)) >= min_confidence_;
    prediction.faces.push_back({faces[f], sure ? to_string(label_of_score(log_odds)) : "uncertain",
                                scores.calibrated ? std::optional(probability_of(log_odds)) : std::nullopt});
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

ImagePaths::ImagePaths(const std::vector<std::string>& arguments, char input_separator)
    : input_(input_separator) {
  for (const std::string& argument : arguments) {
    std::ranges::move(argument == "-" ? std::vector{argument} : images_at(argument),
                      std::back_inserter(waiting_));
  }
  if (arguments.empty()) {
    if (isatty(STDIN_FILENO)) throw UsageError("give images or folders, or a list of them on standard input");
    waiting_ = {"-"};
  }
  if (waiting_.empty()) throw Error("found no images in {}", join(arguments));
  if (std::ranges::count(waiting_, "-") == 0) count_ = waiting_.size();
}

std::optional<Sample> ImagePaths::next() {
  while (!waiting_.empty() && waiting_.front() == "-") {
    const std::optional<std::string> line = input_.next();
    if (!line) {
      waiting_.pop_front();
      continue;
    }
    const std::vector<std::string> images = images_at(*line);
    waiting_.insert(waiting_.begin(), images.begin(), images.end());
  }
  if (waiting_.empty()) return std::nullopt;
  Sample sample{.path = std::move(waiting_.front())};
  waiting_.pop_front();
  return sample;
}

}  // namespace anfe
