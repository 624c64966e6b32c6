#include "anfe/experiment/model.hpp"

#include <algorithm>
#include <set>

#include "anfe/experiment/ready.hpp"

namespace anfe {
namespace {

void keep_embedders(Model& model, const std::vector<std::string>& asked) {
  const std::vector<std::string> names = distinct_parts(asked);
  for (const std::string& name : names) {
    if (!find_named(model.embedders, name))
      throw UsageError("{} has no embedder '{}'; choose from {}", model.source, name,
                       join(names_of(model.embedders)));
  }
  model.rules = model.rules.for_embedders(names);
  for (Rules& repeat : model.repeats) repeat = repeat.for_embedders(names);
  if (model.rules.heads.empty()) throw UsageError("{} has no rule for {} alone", model.source, join(names));
  const std::vector<std::string> used = model.rules.embedders();
  std::erase_if(model.embedders, [&](const EmbedderIdentity& embedder) {
    return std::ranges::count(used, embedder.name) == 0;
  });
}

}  // namespace

Model part_for(Model model, const PipelineOptions& pipeline) {
  if (least_located(pipeline.detectors) == Locates::box && model.box_model) {
    Model for_boxes = *model.box_model;
    for_boxes.source = model.source;
    model = std::move(for_boxes);
  }
  const Blend* cascade = model.rules.cascade();
  const std::vector<std::string> by_default =
      cascade ? model.rules.for_method(cascade->method).embedders() : names_of(model.embedders);
  keep_embedders(model, pipeline.embedders.value_or(by_default));
  return model;
}

Model open_model(const ModelOptions& options, PipelineOptions& pipeline) {
  if (is_ready_model(options.path)) return open_ready_model(options.path, pipeline);
  Model model = part_for(read_model(options.path), pipeline);
  for (const EmbedderIdentity& embedder : model.embedders) {
    if (!embedder.fingerprint.empty() || options.allow_unverified) continue;
    throw Error(
        "{}: {} has no fingerprint, so nothing shows that its averages suit these weights and this "
        "alignment; "
        "pass --allow-unverified to use it anyway",
        model.source, embedder.name);
  }
  return model;
}

PipelineOptions with_model_defaults(PipelineOptions pipeline, const Model& model) {
  if (pipeline.detectors.empty())
    pipeline.detectors = model.settings.value("detectors", std::vector<std::string>());
  if (!pipeline.alignment)
    pipeline.alignment = named(alignment_names, model.settings.value("align", "own"), "alignment").value;
  return pipeline;
}

void check_fingerprints(const Model& model, const std::vector<EmbedderIdentity>& run) {
  for (const EmbedderIdentity& now : run) {
    const EmbedderIdentity* then = find_named(model.embedders, now.name);
    if (!then || then->fingerprint.empty() || then->fingerprint == now.fingerprint) continue;
    if (then->weights != now.weights) {
      throw Error(
          "{} was made with other weights for {} (SHA-256 {:.12}, and now {:.12}), so its answers would be "
          "wrong; "
          "give those weights with --models DIR, or build the model again",
          model.source, now.name, then->weights, now.weights);
    }
    throw Error(
        "{} was made with another alignment or normalisation for {}, so its answers would be wrong; use its "
        "own "
        "settings (--detector {} --align {}, and the same catalogue), or build the model again",
        model.source, now.name, join(model.settings.value("detectors", default_detectors), ","),
        model.settings.value("align", "own"));
  }
}

Method best_method(const Model& model, const std::string& rule, std::optional<Size> size) {
  const std::string built_for = model.settings.value("classifier", "");
  const Method* best = nullptr;
  std::tuple<Size, bool, bool, bool, double> best_rank;
  std::set<std::string> rules;
  std::set<Size> sizes;
  const auto consider = [&](const Method& method, double held_out_accuracy) {
    const bool is_blend = method.embedder == ensemble_name;
    rules.insert(method.rule);
    if (is_blend) rules.insert(ensemble_name);
    sizes.insert(method.size);
    const bool fits =
        rule.empty() || lower_case(rule) == method.rule || (lower_case(rule) == ensemble_name && is_blend);
    const bool is_whole_cascade = is_blend && model.rules.find_blend(method)->is_cascade() &&
                                  model.rules.for_method(method).embedders().size() == model.embedders.size();
    const auto rank =
        std::tuple(method.size, is_whole_cascade, method.rule == built_for, is_blend, held_out_accuracy);
    if (!fits || (size && *size != method.size) || (best && rank <= best_rank)) return;
    best = &method;
    best_rank = rank;
  };
  for (const Head& head : model.rules.heads) consider(head.method, head.held_out_accuracy);
  for (const Blend& blend : model.rules.blends) consider(blend.method, blend.held_out_accuracy);
  if (best) return *best;

  std::vector<std::string> size_names(sizes.size());
  std::ranges::transform(sizes, size_names.begin(), [](Size s) { return to_string(s); });
  throw UsageError("{} has no such rule and size; its rules are {}, and its sizes {}", model.source,
                   join({rules.begin(), rules.end()}), join(size_names));
}

}  // namespace anfe
