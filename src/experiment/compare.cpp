#include "anfe/experiment/compare.hpp"

#include "comparison.hpp"

namespace anfe {

Results compare(const Source& source, const PipelineOptions& pipeline, const CompareOptions& options) {
  Comparison comparison(source, pipeline, options);
  Folds folds;
  for (const Recipe& recipe : comparison.recipes()) {
    EmbeddedDataset embedded = comparison.embed_for(recipe, source, 0);
    if (options.test) {
      const EmbeddedDataset test = comparison.embed_for(recipe, *options.test, 1);
      comparison.settings.test_datasets = test.settings.datasets;
      comparison.settings.test_split = options.test->options().split;
      folds = test_set_fold(embedded, test, {options.test->name(), source.options().person_numbers});
      embedded.append(test);
    } else {
      folds = cross_validation_folds(embedded, options);
    }
    comparison.add_recipe(recipe, embedded);
    comparison.add_methods(
        RecipeRunner(recipe, embedded, recipe.fill(pipeline), options.seed).run(folds.folds));
  }
  comparison.settings.folds = folds.folds.size();
  comparison.settings.folds_from = folds.source;

  Results results = comparison.results(folds.first_tested, folds.left_out);
  results.training_faces = comparison.training_faces(folds.folds, results.main);
  const std::vector<Rows> tests = counted_tests(folds.folds, results, folds.first_tested);
  std::vector<Measurement> measurements;
  for (const TestedMethod& tested : comparison.methods())
    measurements.push_back({.method = tested.scores.method, .folds = tests, .trainings = tested.trainings});
  summarise(results, measurements, {.all_pairs = options.all_pairs, .jobs = pipeline.jobs});
  return results;
}

}  // namespace anfe
