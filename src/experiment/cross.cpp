// Training on each of several datasets, and testing on each.
#include "anfe/experiment/compare.hpp"
#include "anfe/results/groups.hpp"
#include "comparison.hpp"

namespace anfe {
namespace {

/// One cell of the matrix. Its rows are those of all the datasets together.
struct Cell {
  std::size_t trained_on;
  std::size_t tested_on;
  std::vector<Fold> folds;
};

/// All datasets as one, and who trains and tests in each cell.
struct CrossLayout {
  EmbeddedDataset all;
  std::vector<Cell> cells;
  FoldSource folds_from = FoldSource::seed;
};

std::vector<std::string> names_for(const std::vector<EmbeddedDataset>& datasets,
                                   std::vector<std::string> names) {
  for (std::size_t i = names.size(); i < datasets.size(); ++i) {
    const std::vector<std::string>& own = datasets[i].settings.datasets;
    names.push_back(own.empty() ? fmt::format("dataset {}", i + 1) : join(own, "+"));
  }
  return names;
}

void check_names(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1)
      throw UsageError("two datasets are named '{}'; give each its own with `names`", name);
  }
}

Rows shifted(Rows rows, std::size_t offset) {
  for (std::size_t& row : rows) row += offset;
  return rows;
}

CrossLayout lay_out(std::vector<EmbeddedDataset> datasets, const std::vector<std::string>& names,
                    const CompareOptions& options, std::optional<PersonNumbers> person_numbers) {
  CrossLayout layout;
  Rows offsets = {0};
  for (const EmbeddedDataset& dataset : datasets)
    offsets.push_back(offsets.back() + dataset.samples().size());
  for (std::size_t a = 0; a < datasets.size(); ++a) {
    for (std::size_t b = 0; b < datasets.size(); ++b) {
      const Folds folds = a == b ? cross_validation_folds(datasets[a], options)
                                 : test_set_fold(datasets[a], datasets[b], {names[b], person_numbers});
      if (a == b && folds.source == FoldSource::dataset) layout.folds_from = folds.source;
      Cell& cell = layout.cells.emplace_back(a, b);
      for (const Fold& fold : folds.folds)
        cell.folds.push_back(
            {shifted(fold.training, offsets[a]), shifted(fold.test, offsets[b] - folds.first_tested)});
    }
  }
  for (std::size_t i = 0; i < datasets.size(); ++i) {
    for (Sample& sample : datasets[i].dataset.samples) sample.columns[test_dataset_column] = names[i];
  }
  layout.all = std::move(datasets.front());
  for (std::size_t i = 1; i < datasets.size(); ++i) {
    layout.all.append(datasets[i]);
    std::ranges::copy(datasets[i].settings.datasets, std::back_inserter(layout.all.settings.datasets));
  }
  return layout;
}

/// One training serves all cells of a row but the diagonal's.
Fold fold_for_others(const std::vector<Cell>& cells, std::size_t trained_on) {
  Fold fold;
  for (const Cell& cell : cells) {
    if (cell.trained_on != trained_on || cell.tested_on == trained_on) continue;
    fold.training = cell.folds.front().training;
    std::ranges::copy(cell.folds.front().test, std::back_inserter(fold.test));
  }
  return fold;
}

void add_scores(const Scores& more, Scores& scores) {
  for (std::size_t row = 0; row < more.log_odds.size(); ++row) {
    if (!std::isnan(more.log_odds[row])) scores.log_odds[row] = more.log_odds[row];
  }
}

}  // namespace

Results compare_across(const std::vector<Source>& sources, const PipelineOptions& pipeline,
                       const CompareOptions& options) {
  if (sources.size() < 2) throw UsageError("`cross` needs two datasets or more");
  if (options.test) throw UsageError("`cross` tests on every dataset, and so takes no `test`");
  if (!options.names.empty() && options.names.size() != sources.size())
    throw UsageError("`names` has {} for {}", count_of(options.names.size(), "name"),
                     count_of(sources.size(), "dataset"));
  check_names(options.names);

  Comparison comparison(sources.front(), pipeline, options);
  std::vector<std::string> names;
  std::vector<Cell> cells;
  std::vector<Trainings> for_others;  // for each of the comparison's methods, beside its own for the diagonal
  for (Recipe recipe : comparison.recipes()) {
    recipe.sizes.clear();
    std::vector<EmbeddedDataset> datasets;
    for (const Source& source : sources) {
      datasets.push_back(comparison.embed_for(recipe, source, datasets.size()));
      names = names_for(datasets, options.names);
      check_names(names);
    }
    const CrossLayout layout =
        lay_out(std::move(datasets), names, options, sources.front().options().person_numbers);
    cells = layout.cells;
    comparison.settings.folds_from = layout.folds_from;
    comparison.add_recipe(recipe, layout.all);

    RecipeRunner runner(recipe, layout.all, recipe.fill(pipeline), options.seed);
    for (const Cell& diagonal : cells) {
      if (diagonal.trained_on != diagonal.tested_on) continue;
      std::vector<TestedMethod> methods = runner.run(diagonal.folds);
      const std::vector<TestedMethod> on_others = runner.run({fold_for_others(cells, diagonal.trained_on)});
      for (std::size_t m = 0; m < methods.size(); ++m) {
        methods[m].scores.method.train_dataset = names[diagonal.trained_on];
        add_scores(on_others[m].scores, methods[m].scores);
        for_others.push_back(on_others[m].trainings);
      }
      comparison.add_methods(std::move(methods));
    }
  }
  comparison.settings.cross = names;
  comparison.settings.folds = cells.front().folds.size();

  Results results =
      comparison.results(0, std::vector(comparison.methods().front().scores.log_odds.size(), LeftOut::no));
  std::vector<std::vector<Rows>> tests(cells.size());
  std::ranges::transform(cells, tests.begin(),
                         [&](const Cell& cell) { return counted_tests(cell.folds, results); });
  std::vector<Measurement> measurements;
  for (std::size_t m = 0; m < comparison.methods().size(); ++m) {
    const TestedMethod& tested = comparison.methods()[m];
    for (std::size_t c = 0; c < cells.size(); ++c) {
      if (names[cells[c].trained_on] != tested.scores.method.train_dataset) continue;
      const bool is_diagonal = cells[c].trained_on == cells[c].tested_on;
      measurements.push_back({.method = tested.scores.method,
                              .folds = tests[c],
                              .trainings = is_diagonal ? tested.trainings : for_others[m],
                              .test_dataset = names[cells[c].tested_on]});
    }
  }
  summarise(results, measurements, {.jobs = pipeline.jobs});
  return results;
}

}  // namespace anfe
