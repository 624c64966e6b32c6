#include "anfe/experiment/build.hpp"

#include <algorithm>

#include "anfe/base/console.hpp"
#include "anfe/experiment/train_rules.hpp"
#include "anfe/pipeline/sources.hpp"
#include "anfe/train/networks.hpp"

namespace anfe {
namespace {

/// With fewer, a rule can be neither checked nor calibrated on faces that it has not seen.
constexpr std::size_t min_faces_a_class = 3;

std::shared_ptr<const Model> read_box_model(const fs::path& path) {
  if (path.empty()) return nullptr;
  Model model = read_model(path);
  if (least_located(with_model_defaults({}, model).detectors) != Locates::box) {
    throw UsageError("{} was not built with a detector that gives only boxes, such as hog", path);
  }
  return std::make_shared<Model>(std::move(model));
}

/// Some folders hold a whole benchmark, and an average over its test part is rarely meant.
void note_mixed_parts(const std::vector<Sample>& samples) {
  const auto differs = [&](const Sample& sample) {
    return !sample.split.empty() && !samples[0].split.empty() && sample.split != samples[0].split;
  };
  if (std::ranges::any_of(samples, differs))
    note("training on all parts of the dataset; --split NAME chooses one");
}

/// A network is let through, since a short training is often a trial.
void require_a_useful_rule(const Rules& rules, const std::string& source) {
  const auto is_useful = [](const Head& head) { return head.slope || is_network(head.kind); };
  if (std::ranges::any_of(rules.heads, is_useful)) return;
  throw Error(
      "{}: no rule does better than chance on held-out faces, so no model is written; check the labels, "
      "and that each class has several persons",
      source);
}

}  // namespace

Model build_model(const std::vector<fs::path>& datasets, const DatasetOptions& parts,
                  PipelineOptions pipeline, const BuildOptions& options) {
  Model model{.box_model = read_box_model(options.box_model)};
  std::optional<Plan> plan = options.plan;
  if (!plan && pipeline.embedders) plan = standard_plan(*pipeline.embedders, options.classifier);
  if (plan) pipeline.embedders = plan->embedders();

  const EmbeddedDataset embedded =
      embed_sources(datasets, parts, pipeline, [&](const EmbeddedDataset& listed) {
        require_both_labels(listed.samples(), describe(datasets));
        note_mixed_parts(listed.samples());
        if (!plan) plan = standard_plan(names_of(listed.embedders), options.classifier);
      });
  model.embedders = embedded.embedders;
  model.training = record_training(embedded, embedded.accepted());
  for (const Label label : both_labels) {
    if (model.training.faces[label] == 0) {
      throw Error("{}: no face of the class '{}' was accepted ({})", describe(datasets), to_string(label),
                  count_statuses(embedded.outcomes).in_words());
    }
    if (model.training.faces[label] < min_faces_a_class) {
      throw Error("{}: the class '{}' has only {}, and a model needs {} or more ({})", describe(datasets),
                  to_string(label), count_of(model.training.faces[label], "accepted face"), min_faces_a_class,
                  count_statuses(embedded.outcomes).in_words());
    }
  }

  const Rows accepted = embedded.accepted();
  std::vector<std::string> built, too_large;
  Progress progress("training", options.repeats * with_all(options.sizes).size());
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    const std::uint64_t seed = options.seed + repeat;
    const PerLabel<Rows> classes = shuffle_classes(embedded.samples(), accepted, seed);
    Rules& rules = repeat == 0 ? model.rules : model.repeats.emplace_back();
    for (const Size size : with_all(options.sizes)) {
      if (repeat == 0) (can_draw(classes, size) ? built : too_large).push_back(to_string(size));
      if (can_draw(classes, size) && (repeat == 0 || !size.is_all())) {
        train_rules(*plan, embedded, draw(classes, size), size, seed, pipeline, rules);
      }
      progress.advance();
    }
  }
  require_a_useful_rule(model.rules, describe(datasets));
  if (!too_large.empty()) {
    note("left out the sizes {}: only {} female and {} male faces were accepted", join(too_large),
         model.training.faces.female, model.training.faces.male);
  }

  model.settings = embedded.settings;
  model.settings.update(
      {{"sizes", built}, {"seed", options.seed}, {"repeats", options.repeats}, {"version", ANFE_VERSION}});
  if (!options.plan) model.settings["classifier"] = lower_case(options.classifier);
  return model;
}

}  // namespace anfe
