#include "anfe/experiment/compare.hpp"

#include <algorithm>

#include "anfe/base/console.hpp"
#include "anfe/experiment/recipe.hpp"
#include "anfe/experiment/summary.hpp"
#include "anfe/pipeline/sources.hpp"
#include "anfe/train/networks.hpp"
#include "face_times.hpp"
#include "fold_summary.hpp"

namespace anfe {
namespace {

/// The folds with only the faces that this recipe's detectors accepted.
std::vector<Fold> accepted_only(std::vector<Fold> folds, const EmbeddedDataset& embedded) {
  for (Fold& fold : folds) {
    for (Rows* rows : {&fold.training, &fold.test})
      std::erase_if(*rows, [&](std::size_t row) { return !embedded.outcomes[row].ok(); });
  }
  return folds;
}

/// The recipe's sizes that every fold can fill.
std::vector<Size> possible_sizes(const Recipe& recipe, const EmbeddedDataset& embedded,
                                 const std::vector<Fold>& folds) {
  std::size_t fewest = SIZE_MAX;
  for (const Fold& fold : folds) {
    const PerLabel<Rows> classes = shuffle_classes(embedded.samples(), fold.training, 0);
    fewest = std::min({fewest, classes.female.size(), classes.male.size()});
  }
  if (fewest == 0) {
    throw Error("{}: a class has no accepted face to train on ({})", recipe.name,
                count_statuses(embedded.outcomes).in_words());
  }
  std::vector<Size> sizes = with_all(recipe.sizes);
  if (std::erase_if(sizes, [&](Size size) { return !size.is_all() && size.per_class > fewest; }) > 0)
    note("{}: left out the sizes above {}, the fewest training faces of a class", recipe.name, fewest);
  return sizes;
}

/// Gathers the recipes' results, with one recipe's vectors in memory at a time.
class Comparison {
 public:
  Comparison(const std::vector<fs::path>& datasets, const DatasetOptions& parts,
             const CompareOptions& options)
      : datasets_(datasets), parts_(parts), options_(options) {}

  void add(const Recipe& recipe, const PipelineOptions& pipeline) {
    EmbeddedDataset embedded = embed(datasets_, parts_, pipeline);
    if (options_.shuffle_labels) shuffle_labels(embedded.dataset.samples, options_.seed);
    record_settings(recipe, embedded);
    if (options_.test.empty()) {
      folds_ = cross_validation_folds(embedded, options_);
    } else {
      add_test_set(embedded, pipeline);
    }
    if (!samples_.empty() &&
        !std::ranges::equal(samples_, embedded.samples(), {}, &Sample::path, &Sample::path))
      throw Error("{}: the images changed during the run", describe(datasets_));
    samples_ = embedded.samples();
    omitted_ = embedded.dataset.omitted;
    outcomes_[recipe.name] = embedded.outcomes;
    run_trials(recipe, embedded, pipeline);
  }

  Results finish() {
    // Not chosen by its test scores, which would flatter it in the tests against the others.
    const auto best = std::ranges::max_element(entrants_, {}, [](const Entrant& entrant) {
      return std::pair(entrant.trials[0].method.size, entrant.held_out_accuracy());
    });
    Results results{.samples = samples_,
                    .outcomes = outcomes_.at(best->recipe),
                    .left_out = folds_.left_out,
                    .scores = scores_,
                    .main = scores_[best - entrants_.begin()].method};
    drop_training_set(results);

    Json summary = Json::array();
    for (std::size_t i = 0; i < entrants_.size(); ++i)
      summary.push_back(summary_over_folds(results, results.scores[i], entrants_[i], folds_.folds));
    settings_.update({{"folds", folds_.folds.size()},
                      {"folds_from", folds_.origin},
                      {"shuffled_labels", options_.shuffle_labels},
                      {"seed", options_.seed},
                      {"version", ANFE_VERSION}});
    results.head = {{"format", file_format},
                    {"settings", settings_},
                    {"omitted", to_json(omitted_)},
                    {"skipped", count_statuses(results.outcomes).skipped()},
                    {"main", results.main.key()},
                    {"summary", summary},
                    {"paired_tests", paired_tests(results, folds_.folds, options_.all_pairs)}};
    add_groups(results);
    return results;
  }

 private:
  static EmbeddedDataset embed(const std::vector<fs::path>& sources, const DatasetOptions& parts,
                               const PipelineOptions& pipeline) {
    return embed_sources(sources, parts, pipeline, [&](const EmbeddedDataset& listed) {
      require_both_labels(listed.samples(), describe(sources));
    });
  }

  /// The recipes' detectors differ, so the pipeline's settings are kept by recipe.
  void record_settings(const Recipe& recipe, const EmbeddedDataset& embedded) {
    for (const char* key : {"datasets", "split", "fold", "precision", "device"}) {
      if (embedded.settings.contains(key)) settings_[key] = embedded.settings[key];
    }
    settings_["detector_weights"].update(embedded.settings.at("detector_weights"));
    Json own = recipe.to_json();
    own.update(embedded.settings);
    for (const EmbedderIdentity& embedder : embedded.embedders)
      own["embedders"][embedder.name] = to_json(embedder);
    settings_["recipes"][recipe.name] = std::move(own);
  }

  void add_test_set(EmbeddedDataset& embedded, const PipelineOptions& pipeline) {
    EmbeddedDataset test = embed(options_.test, options_.test_parts, pipeline);
    if (options_.shuffle_labels) shuffle_labels(test.dataset.samples, options_.seed + 1);
    settings_["test_datasets"] = test.settings.at("datasets");
    if (!options_.test_parts.split.empty()) settings_["test_split"] = options_.test_parts.split;
    first_test_ = embedded.samples().size();
    append_rows(embedded, test);
    folds_ = test_set_fold(embedded, first_test_, options_);
  }

  void run_trials(const Recipe& recipe, const EmbeddedDataset& embedded, const PipelineOptions& pipeline) {
    const std::vector<Fold> folds = accepted_only(folds_.folds, embedded);
    const std::vector<Size> sizes = possible_sizes(recipe, embedded, folds);
    const FaceTimes times(embedded, pipeline);
    TrialRunner runner(embedded, pipeline, options_.seed);
    Progress progress(recipe.name, sizes.size() * folds.size());
    for (const Size size : sizes) {
      std::vector<std::vector<Trial>> by_method;
      for (const Fold& fold : folds) {
        std::vector<Trial> trials = runner.run(recipe.plan, fold, size);
        by_method.resize(trials.size());
        for (std::size_t m = 0; m < trials.size(); ++m) by_method[m].push_back(std::move(trials[m]));
        progress.advance();
      }
      for (std::vector<Trial>& trials : by_method) add_entrant(recipe.name, std::move(trials), folds, times);
    }
    if (runner.resumed() > 0)
      note("{}: took {} from the cache", recipe.name, count_of(runner.resumed(), "finished training"));
  }

  void add_entrant(const std::string& recipe, std::vector<Trial> trials, const std::vector<Fold>& folds,
                   const FaceTimes& times) {
    Scores scores{.method = trials[0].method,
                  .log_odds = std::vector<float>(samples_.size(), not_classified),
                  .substitute = trials[0].substitute};
    // A changed copy of a recipe has the same rows as the original.
    const auto is_taken = [&](const Entrant& other) {
      const Method& method = other.trials[0].method;
      return other.recipe != recipe && method.embedder == scores.method.embedder &&
             method.rule == scores.method.rule;
    };
    if (std::ranges::any_of(entrants_, is_taken)) scores.method.rule += "@" + lower_case(recipe);

    double seconds = 0, faces = 0;
    for (std::size_t f = 0; f < folds.size(); ++f) {
      for (std::size_t i = 0; i < folds[f].test.size(); ++i)
        scores.log_odds[folds[f].test[i]] = trials[f].log_odds[i];
      seconds += trials[f].scoring_seconds;
      faces += folds[f].test.size();
    }
    const double milliseconds = 1000 * (times.seconds(trials[0].embedders) + seconds / faces);
    scores_.push_back(std::move(scores));
    entrants_.push_back({recipe, std::move(trials), milliseconds});
  }

  /// With a test set, the results hold only its images.
  void drop_training_set(Results& results) {
    const auto drop = [&](auto& by_row) { by_row.erase(by_row.begin(), by_row.begin() + first_test_); };
    drop(results.samples);
    drop(results.outcomes);
    drop(results.left_out);
    for (Scores& scores : results.scores) drop(scores.log_odds);
    for (Fold& fold : folds_.folds) {
      for (std::size_t& row : fold.test) row -= first_test_;
    }
  }

  const std::vector<fs::path>& datasets_;
  const DatasetOptions& parts_;
  const CompareOptions& options_;
  Json settings_;
  std::vector<Sample> samples_;
  Omissions omitted_;
  std::size_t first_test_ = 0;
  Folds folds_;
  std::map<std::string, std::vector<Outcome>> outcomes_;  // by recipe
  std::vector<Entrant> entrants_;
  std::vector<Scores> scores_;  // one for each entrant
};

}  // namespace

Results compare_recipes(const std::vector<fs::path>& datasets, const DatasetOptions& parts,
                        const PipelineOptions& pipeline, CompareOptions options) {
  options.test_parts.person_numbers = parts.person_numbers;
  Comparison comparison(datasets, parts, options);
  for (Recipe& recipe : read_recipes(options.recipes, pipeline)) {
    for (HeadPlan& head : recipe.plan.heads) {
      if (options.epochs && is_network(head.classifier)) head.parameters["epochs"] = *options.epochs;
    }
    comparison.add(recipe, recipe.fill(pipeline));
  }
  return comparison.finish();
}

}  // namespace anfe
