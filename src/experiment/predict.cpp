#include "anfe/experiment/predict.hpp"

#include "anfe/base/notes.hpp"
#include "anfe/base/numbers.hpp"
#include "anfe/dataset/image_paths.hpp"
#include "anfe/evaluate/metrics.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/model/cascade.hpp"
#include "anfe/model/open_model.hpp"
#include "annotate.hpp"
#include "given_vectors.hpp"

namespace anfe {
namespace {

MethodSet chosen_methods(const Model& model, const PredictOptions& options) {
  check_range("min_confidence", options.min_confidence, 0, 1);
  check_range("shortcut", options.shortcut.value_or(1), 0.5, 1);
  MethodSet methods = model.methods.for_method(best_method(model, options.rule, options.train_size));
  for (Ensemble& ensemble : methods.ensembles)
    ensemble.shortcut = options.shortcut.value_or(ensemble.shortcut);
  if (options.min_confidence > 0 && !methods.heads.front().slope)
    throw UsageError("{} is not calibrated, so `min_confidence` cannot be used with it", model.name);
  return with_members_on_demand(std::move(methods));
}

PipelineOptions for_prediction(const PipelineOptions& given, const Model& model, const MethodSet& methods) {
  require_own_embedders(model);
  PipelineOptions options = with_model_defaults(given, model);
  options.embedders = methods.embedders();
  options.on_demand = on_demand_for(methods);
  options.faces = given.faces.value_or(FaceSelection::all);
  options.allow_thumbnails = !given.min_size;
  options.use_cache = given.use_cache.value_or(!given.cache.empty());
  return options;
}

}  // namespace

class Predictor::Labeller {
 public:
  Labeller(const OpenedModel& opened, const PipelineOptions& given, const PredictOptions& options)
      : unavailable(opened.unavailable),
        options_(options),
        methods_(chosen_methods(opened.model, options)),
        pipeline_(for_prediction(given, opened.model, methods_)) {
    check_fingerprints(opened.model, pipeline_.embedders());
    if (methods_.ensembles.empty() && opened.model.embedders.size() > 1)
      note("using {}", methods_.heads.front().method.key());
  }

  Prediction label(InputImage input) const {
    Prediction prediction;
    pipeline_.process(std::move(input), sink_for([&](const Prediction& made) { prediction = made; }));
    return prediction;
  }

  void label_each(const Pipeline::Next& next, std::size_t count,
                  const std::function<void(const Prediction&)>& use) const {
    pipeline_.run(next, count, sink_for(use));
  }

  const std::vector<std::string> unavailable;

 private:
  Pipeline::Sink sink_for(const std::function<void(const Prediction&)>& use) const {
    return [this, &use](const ProcessedImage& processed, const auto& image) -> Delivery {
      Prediction prediction = prediction_of(processed);
      const bool is_picture =
          prediction.status != Status::unreadable && prediction.status != Status::too_large;
      if (options_.annotate && is_picture) prediction.annotated = annotated_jpeg(image(), prediction.faces);
      return [&use, prediction = std::move(prediction)] { use(prediction); };
    };
  }

  Prediction prediction_of(const ProcessedImage& processed) const {
    const Detection& detection = processed.outcome.detection;
    Prediction prediction{processed.sample.path, detection.status, detection.reason};
    for (std::size_t f = 0; f < detection.faces.size(); ++f) {
      const double log_odds = score_face(methods_, processed, f);
      LabelledFace face{detection.faces[f]};
      if (probability_of(std::abs(log_odds)) >= options_.min_confidence)
        face.label = label_of_score(log_odds);
      if (methods_.heads.front().slope) face.p_female = probability_of(log_odds);
      prediction.faces.push_back(face);
    }
    return prediction;
  }

  PredictOptions options_;
  MethodSet methods_;
  Pipeline pipeline_;
};

Predictor::Predictor(const ModelChoice& choice, PipelineOptions pipeline, const PredictOptions& options) {
  const OpenedModel opened = open_model(choice, pipeline);
  labeller_ = std::make_unique<const Labeller>(opened, pipeline, options);
}

Predictor::Predictor(Predictor&&) noexcept = default;
Predictor& Predictor::operator=(Predictor&&) noexcept = default;
Predictor::~Predictor() = default;

Prediction Predictor::predict(const fs::path& file) const {
  return labeller_->label({.sample = {.path = file}});
}
Prediction Predictor::predict(const cv::Mat& pixels) const {
  return labeller_->label({.image = image_of_pixels(pixels)});
}

std::vector<Prediction> Predictor::predict_all(const std::vector<fs::path>& paths) const {
  std::vector<std::string> files;
  for (const fs::path& path : paths) std::ranges::move(images_at(path), std::back_inserter(files));
  std::vector<Prediction> predictions;
  auto next = files.begin();
  predict_each([&] { return next == files.end() ? std::nullopt : std::optional(*next++); }, files.size(),
               [&](const Prediction& prediction) { predictions.push_back(prediction); });
  return predictions;
}

void Predictor::predict_each(const std::function<std::optional<std::string>()>& next, std::size_t count,
                             const std::function<void(const Prediction&)>& use) const {
  const auto next_input = [&]() -> std::optional<InputImage> {
    std::optional<std::string> path = next();
    if (!path) return std::nullopt;
    return InputImage{.sample = {.path = std::move(*path)}};
  };
  labeller_->label_each(next_input, count, use);
}

const std::vector<std::string>& Predictor::unavailable() const { return labeller_->unavailable; }

std::vector<Fields> rows_of(const Prediction& prediction) {
  const auto row_with = [&](const std::vector<Value>& of_face) {
    std::vector<Value> values = {prediction.path, to_string(prediction.status), prediction.reason};
    values.insert(values.end(), of_face.begin(), of_face.end());
    values.resize(prediction_columns.size());
    Fields row;
    for (std::size_t i = 0; i < values.size(); ++i) row.push_back({prediction_columns[i], values[i]});
    return row;
  };
  if (prediction.faces.empty()) return {row_with({})};
  std::vector<Fields> rows;
  for (const LabelledFace& face : prediction.faces) {
    const cv::Rect box = face.box_in_pixels();
    const Value p_female = std::isnan(face.p_female) ? Value() : Value(rounded(face.p_female, 6));
    rows.push_back(
        row_with({box.x, box.y, box.width, box.height, rounded(face.score, 4), face.label_name(), p_female}));
  }
  return rows;
}

}  // namespace anfe
