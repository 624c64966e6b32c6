#include "anfe/model/open_model.hpp"

#include <algorithm>

#include "anfe/embed/embedder.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/model/model_file.hpp"
#include "anfe/model/ready.hpp"

namespace anfe {
namespace {

void keep_embedders(Model& model, const std::vector<std::string>& asked) {
  const std::vector<std::string> names = distinct_embedders(asked);
  for (const std::string& name : names) {
    if (!find_named(model.embedders, name))
      throw UsageError("{} has no embedder '{}'; choose from {}", model.name, name,
                       join(names_of(model.embedders)));
  }
  model.methods = model.methods.for_embedders(names);
  for (MethodSet& repeat : model.repeats) repeat = repeat.for_embedders(names);
  if (model.methods.heads.empty()) throw UsageError("{} has no rule for {} alone", model.name, join(names));
  const std::vector<std::string> used = model.methods.embedders();
  std::erase_if(model.embedders, [&](const EmbedderIdentity& embedder) {
    return std::ranges::count(used, embedder.name) == 0;
  });
}

void require_fingerprints(const Model& model) {
  for (const EmbedderIdentity& embedder : model.embedders) {
    if (!embedder.fingerprint.empty()) continue;
    throw Error(
        "{}: {} has no fingerprint, so nothing shows that its averages suit these weights and this "
        "alignment; pass `allow_unverified` to use it anyway",
        model.name, embedder.name);
  }
}

}  // namespace

std::string ModelChoice::name() const {
  if (model) return fs::path(model->name).filename();
  return path.empty() ? "ready" : path.filename();
}

OpenedModel open_model(const ModelChoice& choice, PipelineOptions& pipeline) {
  if (choice.is_none())
    throw UsageError("the model 'none' serves only to evaluate `predictions`; a file of that name is ./none");
  if (!choice.model && is_ready_model(choice.path)) return open_ready_model(choice.path, pipeline);
  Model model = narrowed_to(choice.model ? *choice.model : load_model(choice.path), pipeline);
  if (!choice.allow_unverified) require_fingerprints(model);
  pipeline.weights.carried = carried_entries(model);
  return {std::move(model)};
}

std::vector<CarriedEntry> carried_entries(const Model& model) {
  std::vector<CarriedEntry> entries;
  for (const EmbedderIdentity& embedder : model.embedders) {
    if (!embedder.description.empty()) entries.push_back({embedder.name, embedder.description, model.name});
  }
  return entries;
}

std::vector<std::string> networks_of(const Model& model, const WeightsStore& store) {
  const EmbeddingSettings& own = model.settings.embedding;
  std::vector<std::string> networks =
      own.detection.detectors.empty() ? default_detectors : own.detection.detectors;
  const EmbedderOptions crops{own.alignment, least_located(networks)};
  std::erase_if(networks, [&](const std::string& detector) { return !store.has(detector); });
  for (const EmbedderIdentity& embedder : model.embedders)
    std::ranges::copy(weights_needed_by(embedder.name, store, crops), std::back_inserter(networks));
  return networks;
}

Model narrowed_to(Model model, const PipelineOptions& pipeline) {
  if (least_located(pipeline.detectors) == Locates::box && model.box_model) {
    Model for_boxes = *model.box_model;
    for_boxes.name = model.name;
    model = std::move(for_boxes);
  }
  const Ensemble* cascade = model.methods.cascade();
  const std::vector<std::string> by_default =
      cascade ? model.methods.embedders_of(cascade->method) : names_of(model.embedders);
  keep_embedders(model, pipeline.embedders.value_or(by_default));
  return model;
}

PipelineOptions with_model_defaults(PipelineOptions pipeline, const Model& model) {
  if (pipeline.detectors.empty()) pipeline.detectors = model.settings.embedding.detection.detectors;
  if (!pipeline.alignment) pipeline.alignment = model.settings.embedding.alignment;
  return pipeline;
}

void check_fingerprints(const Model& model, const std::vector<EmbedderIdentity>& run) {
  for (const EmbedderIdentity& now : run) {
    const EmbedderIdentity* then = find_named(model.embedders, now.name);
    if (!then || then->fingerprint.empty() || then->fingerprint == now.fingerprint) continue;
    if (then->weights != now.weights) {
      throw Error(
          "{} was made with other weights for {} (SHA-256 {:.12}, and now {:.12}), so its answers would be "
          "wrong; give the folder of those weights as `models`, or build the model again",
          model.name, now.name, then->weights, now.weights);
    }
    const EmbeddingSettings& own = model.settings.embedding;
    const std::vector<std::string>& detectors = own.detection.detectors;
    throw Error(
        "{} was made with another alignment or normalisation for {}, so its answers would be wrong; use its "
        "own settings (`detector` {} `align` {}, and the same catalogue), or build the model again",
        model.name, now.name, join(detectors.empty() ? default_detectors : detectors, ","),
        name_in(alignment_names, own.alignment));
  }
}

}  // namespace anfe
