#include "recipe_runner.hpp"

#include <algorithm>

#include "anfe/base/notes.hpp"
#include "anfe/base/progress.hpp"

namespace anfe {
namespace {

/// The recipe's sizes that every fold can fill.
std::vector<SetSize> possible_sizes(const Recipe& recipe, const EmbeddedDataset& embedded,
                                    const std::vector<Fold>& folds) {
  std::size_t fewest = SIZE_MAX;
  for (const Fold& fold : folds) {
    const PerLabel<Rows> classes = shuffle_classes(embedded.samples(), fold.training, 0);
    fewest = std::min({fewest, classes.female.size(), classes.male.size()});
  }
  if (fewest == 0)
    throw Error("{}: a class has no accepted face to train on ({})", recipe.name,
                count_statuses(embedded.outcomes).in_words());
  std::vector<SetSize> sizes = with_all(recipe.sizes);
  if (std::erase_if(sizes, [&](SetSize size) { return !size.is_all() && size.per_class > fewest; }) > 0)
    note("{}: left out the sizes above {}, the fewest training faces of a class", recipe.name, fewest);
  return sizes;
}

/// `trials` has one for each fold.
TestedMethod join_folds(const std::vector<Trial>& trials, const std::vector<Fold>& folds, std::size_t images,
                        const FaceTimes& times) {
  const Trial& first = trials.front();
  TestedMethod tested{.scores = {.method = first.method,
                                 .log_odds = std::vector<float>(images, not_classified),
                                 .substitute = first.substitute}};
  double scoring_seconds = 0, faces = 0, accuracies = 0;
  for (std::size_t f = 0; f < folds.size(); ++f) {
    for (std::size_t i = 0; i < folds[f].test.size(); ++i)
      tested.scores.log_odds[folds[f].test[i]] = trials[f].log_odds[i];
    tested.trainings.by_fold.push_back(trials[f].training);
    scoring_seconds += trials[f].scoring_seconds;
    faces += folds[f].test.size();
    accuracies += trials[f].held_out_accuracy;
  }
  tested.trainings.milliseconds_a_face = 1000 * (times.seconds(first.embedders) + scoring_seconds / faces);
  tested.held_out_accuracy = accuracies / folds.size();
  return tested;
}

}  // namespace

std::vector<TestedMethod> RecipeRunner::run(std::vector<Fold> folds) {
  for (Fold& fold : folds) {
    for (Rows* rows : {&fold.training, &fold.test})
      std::erase_if(*rows, [&](std::size_t row) { return !embedded_.outcomes[row].ok(); });
  }
  const std::vector<SetSize> sizes = possible_sizes(recipe_, embedded_, folds);
  const std::size_t resumed_before = trials_.resumed();
  Progress progress(recipe_.name, sizes.size() * folds.size());
  std::vector<TestedMethod> tested;
  for (const SetSize size : sizes) {
    std::vector<std::vector<Trial>> by_method;
    for (const Fold& fold : folds) {
      std::vector<Trial> trials = trials_.run(recipe_, fold, size);
      by_method.resize(trials.size());
      for (std::size_t m = 0; m < trials.size(); ++m) by_method[m].push_back(std::move(trials[m]));
      progress.advance();
    }
    for (const std::vector<Trial>& trials : by_method) {
      tested.push_back(join_folds(trials, folds, embedded_.samples().size(), times_));
      tested.back().trainings.recipe = recipe_.name;
    }
  }
  if (const std::size_t resumed = trials_.resumed() - resumed_before; resumed > 0)
    note("{}: took {} from the cache", recipe_.name, count_of(resumed, "finished training"));
  return tested;
}

}  // namespace anfe
