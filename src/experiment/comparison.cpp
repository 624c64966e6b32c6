#include "comparison.hpp"

#include <algorithm>

#include "anfe/base/notes.hpp"
#include "anfe/base/random.hpp"
#include "anfe/model/recipe_file.hpp"
#include "anfe/train/libtorch.hpp"

namespace anfe {
namespace {

void shuffle_labels(std::vector<Sample>& samples, std::uint64_t seed) {
  std::vector<Label> labels(samples.size());
  std::ranges::transform(samples, labels.begin(), &Sample::label);
  shuffle(labels, ~seed);  // unrelated to the order that draws the folds
  for (std::size_t row = 0; row < samples.size(); ++row) samples[row].label = labels[row];
}

template <typename T>
std::vector<T> from_row(const std::vector<T>& by_row, std::size_t first) {
  return {by_row.begin() + first, by_row.end()};
}

}  // namespace

Comparison::Comparison(const Source& first_source, const PipelineOptions& pipeline,
                       const CompareOptions& options)
    : settings{.shuffled_labels = options.shuffle_labels,
               .keep_trained = options.keep_trained,
               .seed = options.seed,
               .version = ANFE_VERSION},
      pipeline_(pipeline),
      options_(options),
      recipes_(load_recipes(options.recipes, pipeline)) {
  if (recipes_.empty()) {
    const std::vector<std::string> given = names_of(first_source.given_embedders());
    const std::vector<std::string>& by_default = given.empty() ? default_embedders : given;
    recipes_ = {standard_recipe(pipeline.embedders.value_or(by_default), "whitened")};
    recipes_.front().name = "standard";
  }
  check_range("folds", options.folds.value_or(default_folds), 2, 100);
  for (Recipe& recipe : recipes_) {
    if (options.epochs) recipe.limit_epochs(*options.epochs);
    for (const HeadRecipe& head : recipe.heads) require_trainer(head.classifier);
  }
}

EmbeddedDataset Comparison::embed_for(const Recipe& recipe, const Source& source, int number) const {
  EmbeddedDataset embedded = embed(source, recipe.fill(pipeline_), [&](const EmbeddedDataset& listed) {
    require_both_labels(listed.samples(), source.name());
  });
  if (options_.shuffle_labels) shuffle_labels(embedded.dataset.samples, options_.seed + number);
  return embedded;
}

void Comparison::add_recipe(const Recipe& recipe, const EmbeddedDataset& embedded) {
  const EmbeddingSettings& embedding = embedded.settings;
  if (!outcomes_.empty() &&
      !std::ranges::equal(dataset_.samples, embedded.samples(), {}, &Sample::path, &Sample::path))
    throw Error("{}: the images changed during the run", join(embedding.datasets));
  dataset_ = embedded.dataset;
  outcomes_[recipe.name] = embedded.outcomes;

  settings.datasets = embedding.datasets;
  settings.split = embedding.split;
  settings.fold = embedding.fold;
  settings.precision = embedding.precision;
  settings.device = embedding.device;
  for (const DetectorWeights& weights : embedding.detection.weights) {
    if (!find_named(settings.detector_weights, weights.name)) settings.detector_weights.push_back(weights);
  }
  settings.recipes.push_back({recipe.name, recipe, embedding, embedded.embedders});
}

void Comparison::add_methods(std::vector<TestedMethod> methods) {
  for (TestedMethod& added : methods) {
    // A changed copy of a recipe has the same methods as the original.
    Method& method = added.scores.method;
    const auto has_its_name = [&](const TestedMethod& other) {
      return other.trainings.recipe != added.trainings.recipe &&
             other.scores.method.embedder == method.embedder && other.scores.method.rule == method.rule;
    };
    if (std::ranges::any_of(methods_, has_its_name)) method.rule += "@" + lower_case(added.trainings.recipe);
    methods_.push_back(std::move(added));
  }
}

void Comparison::leave_out_what_networks_saw(Results& results) const {
  TrainingRecord networks;
  for (const RecipeSettings& recipe : settings.recipes)
    networks.merge(record_of_networks(recipe.embedders, pipeline_.weights));
  std::size_t seen = 0;
  for (const std::size_t row : results.counted()) {
    if (!networks.has_image(results.outcomes[row])) continue;
    ++seen;
    if (!options_.keep_trained) results.left_out[row] = LeftOut::trained_on_image;
  }
  if (seen == 0) return;
  const PerLabel<Rows> left = shuffle_classes(results.samples, results.counted(), 0);
  if (left.female.empty() || left.male.empty())
    throw Error(
        "an embedder's network was trained on all test images of a class; test on other faces, or pass "
        "`keep_trained`");
  note("{} {} that an embedder's network was trained on", options_.keep_trained ? "counting" : "left out",
       count_of(seen, "test image"));
}

Results Comparison::results(std::size_t first_row, std::vector<LeftOut> left_out) const {
  // Not chosen by its test scores, which would flatter it in the tests against the others.
  const TestedMethod& best = *std::ranges::max_element(methods_, {}, [](const TestedMethod& tested) {
    return std::pair(tested.scores.method.size, tested.held_out_accuracy);
  });
  Results results{.settings = settings,
                  .omitted = dataset_.omitted,
                  .main = best.scores.method,
                  .samples = from_row(dataset_.samples, first_row),
                  .outcomes = from_row(outcomes_.at(best.trainings.recipe), first_row),
                  .left_out = std::move(left_out)};
  leave_out_what_networks_saw(results);
  for (const TestedMethod& tested : methods_) {
    Scores& scores = results.scores.emplace_back(tested.scores);
    scores.log_odds = from_row(scores.log_odds, first_row);
    for (std::size_t row = 0; row < results.samples.size(); ++row) {
      if (results.left_out[row] != LeftOut::no) scores.log_odds[row] = not_classified;
    }
  }
  return results;
}

std::size_t Comparison::training_faces(const std::vector<Fold>& folds, const Method& method) const {
  const auto tested = std::ranges::find_if(
      methods_, [&](const TestedMethod& other) { return other.scores.method == method; });
  const std::vector<Outcome>& outcomes = outcomes_.at(tested->trainings.recipe);
  std::size_t faces = 0;
  for (const Fold& fold : folds)
    faces += std::ranges::count_if(fold.training, [&](std::size_t row) { return outcomes[row].ok(); });
  return faces / folds.size() / both_labels.size();
}

std::vector<Rows> counted_tests(const std::vector<Fold>& folds, const Results& results,
                                std::size_t first_row) {
  std::vector<Rows> tests(folds.size());
  for (std::size_t f = 0; f < folds.size(); ++f) {
    for (const std::size_t row : folds[f].test) {
      if (results.left_out[row - first_row] == LeftOut::no) tests[f].push_back(row - first_row);
    }
  }
  return tests;
}

}  // namespace anfe
