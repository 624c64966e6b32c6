#include "anfe/experiment/build.hpp"

#include <algorithm>

#include "anfe/base/notes.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/model/model_file.hpp"
#include "anfe/model/train_methods.hpp"
#include "anfe/train/libtorch.hpp"

namespace anfe {
namespace {

/// With fewer, a head can be neither checked nor calibrated on faces that it has not seen.
constexpr std::size_t min_faces_a_class = 3;

std::shared_ptr<const Model> load_box_model(const fs::path& path) {
  if (path.empty()) return nullptr;
  Model model = load_model(path);
  if (least_located(model.settings.embedding.detection.detectors) != Locates::box)
    throw UsageError("{} was not built with a detector that gives only boxes, such as hog", path);
  return std::make_shared<Model>(std::move(model));
}

/// Some folders hold a whole benchmark, and an average over its test split is rarely meant.
void note_mixed_splits(const std::vector<Sample>& samples) {
  const auto differs = [&](const Sample& sample) {
    return !sample.split.empty() && !samples[0].split.empty() && sample.split != samples[0].split;
  };
  if (std::ranges::any_of(samples, differs))
    note("training on all splits of the dataset; `split` NAME chooses one");
}

void require_enough_faces(const TrainingRecord& training, const std::string& source) {
  for (const Label label : both_labels) {
    if (training.faces[label] == 0)
      throw Error("{}: no face of the class '{}' was accepted ({})", source, to_string(label),
                  training.skipped.in_words());
    if (training.faces[label] < min_faces_a_class) {
      throw Error("{}: the class '{}' has only {}, and a model needs {} or more ({})", source,
                  to_string(label), count_of(training.faces[label], "accepted face"), min_faces_a_class,
                  training.skipped.in_words());
    }
  }
}

/// A network is let through, since a short training is often a trial.
void require_a_useful_head(const MethodSet& methods, const std::string& source) {
  const auto is_useful = [](const Head& head) { return head.slope || head.report.curve; };
  if (std::ranges::any_of(methods.heads, is_useful)) return;
  throw Error(
      "{}: no rule does better than chance on held-out faces, so no model is written; check the labels, and "
      "that each class has several persons",
      source);
}

/// The sizes that both classes can fill, "all" among them.
std::vector<SetSize> possible_sizes(const std::vector<SetSize>& wanted, PerLabel<std::size_t> faces) {
  std::vector<SetSize> possible;
  std::vector<std::string> too_large;
  for (const SetSize size : with_all(wanted)) {
    if (size.is_all() || size.per_class <= std::min(faces.female, faces.male)) {
      possible.push_back(size);
    } else {
      too_large.push_back(to_string(size));
    }
  }
  if (!too_large.empty())
    note("left out the sizes {}: only {} female and {} male faces were accepted", join(too_large),
         faces.female, faces.male);
  return possible;
}

/// Trains what the model's settings ask for.
void train_shuffles(const Recipe& recipe, const EmbeddedDataset& embedded, const PipelineOptions& pipeline,
                    Model& model) {
  const ModelSettings& settings = model.settings;
  const MethodTrainer trainer(embedded, pipeline);
  const Rows accepted = embedded.accepted();
  Progress progress("training", settings.repeats * settings.sizes.size());
  for (int repeat = 0; repeat < settings.repeats; ++repeat) {
    const std::uint64_t seed = settings.seed + repeat;
    const PerLabel<Rows> classes = shuffle_classes(embedded.samples(), accepted, seed);
    MethodSet& methods = repeat == 0 ? model.methods : model.repeats.emplace_back();
    for (const SetSize size : settings.sizes) {
      if (repeat == 0 || !size.is_all()) trainer.train(recipe, draw(classes, size), size, seed, methods);
      if (repeat == 0 && trainer.is_optimistic(draw(classes, size))) model.is_optimistic = true;
      progress.advance();
    }
  }
}

}  // namespace

Model build(const Source& source, PipelineOptions pipeline, const BuildOptions& options) {
  check_range("repeats", options.repeats, 1, 1000);
  Model model{.box_model = load_box_model(options.box_model)};
  std::optional<Recipe> recipe = options.recipe;
  if (!recipe && pipeline.embedders) recipe = standard_recipe(*pipeline.embedders, options.classifier);
  if (recipe) pipeline = recipe->fill(pipeline);

  const EmbeddedDataset embedded = embed(source, pipeline, [&](const EmbeddedDataset& listed) {
    require_both_labels(listed.samples(), source.name());
    note_mixed_splits(listed.samples());
    if (!recipe) recipe = standard_recipe(names_of(listed.embedders), options.classifier);
    for (const HeadRecipe& head : recipe->heads) require_trainer(head.classifier);
  });
  model.embedders = embedded.embedders;
  model.training = record_training(embedded, embedded.accepted());
  require_enough_faces(model.training, source.name());

  const std::vector<SetSize> sizes =
      options.sizes.value_or(options.recipe ? options.recipe->sizes : default_train_sizes);
  model.settings = {.embedding = embedded.settings,
                    .sizes = possible_sizes(sizes, model.training.faces),
                    .seed = options.seed,
                    .repeats = options.repeats,
                    .version = ANFE_VERSION};
  if (!options.recipe) model.settings.classifier = lower_case(options.classifier);
  if (!recipe->name.empty()) model.settings.recipe = recipe;
  train_shuffles(*recipe, embedded, pipeline, model);
  require_a_useful_head(model.methods, source.name());
  return model;
}

}  // namespace anfe
