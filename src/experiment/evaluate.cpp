#include "anfe/experiment/evaluate.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/notes.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/model/cascade.hpp"
#include "anfe/model/open_model.hpp"
#include "anfe/results/groups.hpp"
#include "anfe/results/other_tools.hpp"
#include "anfe/results/summary.hpp"
#include "anfe/weights/store.hpp"
#include "given_vectors.hpp"
#include "occlusion.hpp"
#include "robustness.hpp"

namespace anfe {
namespace {

void check_baselines(const std::vector<std::string>& names, const WeightsOptions& weights) {
  if (names.empty()) return;
  Catalogue baselines = WeightsStore(weights).catalogue();
  std::erase_if(baselines, [](const CatalogueEntry& entry) { return entry.kind != NetworkKind::baseline; });
  for (const std::string& name : names) check_name(baselines, name, "baseline");
}

/// A model with a cascade is scored as it predicts, so its later members get no rows of their own.
void embed_on_demand(Model& model, PipelineOptions& pipeline) {
  const Ensemble* cascade = model.methods.cascade();
  if (!cascade) return;
  for (MethodSet& repeat : model.repeats)
    repeat = repeat.for_embedders(embedders_in(cascade->members.front().embedder));
  model.methods = with_members_on_demand(model.methods);
  pipeline.on_demand = on_demand_for(model.methods);
}

/// Opens the model, and sets `pipeline` to give what it and the baselines need.
OpenedModel prepare(const Source& source, const ModelChoice& choice, PipelineOptions& pipeline,
                    const EvaluationOptions& options) {
  check_baselines(options.baselines, pipeline.weights);
  const std::optional<EmbeddingSettings> stored = source.stored_settings();
  if (stored && pipeline.detectors.empty()) pipeline.detectors = stored->detection.detectors;
  const bool wants_every_embedding = stored || pipeline.embedders || options.with_embeddings;
  check_choice_suits(choice, source);
  OpenedModel opened = open_model(choice, pipeline);
  Model& model = opened.model;
  check_model_suits(model, source);
  if (!wants_every_embedding) embed_on_demand(model, pipeline);
  model.training.merge(record_of_networks(model.embedders, pipeline.weights));
  if (!stored) pipeline = with_model_defaults(pipeline, model);
  pipeline.embedders = model.methods.embedders();
  std::ranges::copy(options.baselines, std::back_inserter(*pipeline.embedders));
  return opened;
}

/// The accepted faces that count. Throws if a class has none left.
Rows faces_to_score(const Results& results, const std::string& source) {
  PerLabel<std::size_t> counts;
  Rows rows = results.counted();
  for (const std::size_t row : rows) ++counts[results.samples[row].label];
  for (const Label label : both_labels) {
    if (counts[label] > 0) continue;
    throw Error(
        "{}: the model was trained on all {} images of the class '{}', or on their persons; test on other "
        "faces, or pass `keep_trained`",
        source, count_labels(results.samples)[label], to_string(label));
  }
  std::erase_if(rows, [&](std::size_t row) { return !results.outcomes[row].ok(); });
  if (rows.empty())
    throw Error("{}: no face was accepted ({})", source, count_statuses(results.outcomes).in_words());
  return rows;
}

/// A baseline's "embedding" is its log-odds.
Scores scores_of_baseline(const std::string& name, const EmbeddedDataset& embedded) {
  const Matrix& log_odds = embedded.matrices.at(name);
  return {.method = {name, baseline_rule},
          .log_odds = {log_odds.data(), log_odds.data() + log_odds.size()},
          .substitute = named(embedded.embedders, name, "baseline").substitute};
}

/// A baseline is judged on the same faces as the model.
void add_baseline(Scores scores, const Rows& faces, Results& results) {
  if (find_method(results.scores, scores.method))
    throw UsageError("two baselines are named {}", scores.method.embedder);
  std::vector<float> kept(results.samples.size(), not_classified);
  for (const std::size_t row : faces) kept[row] = scores.log_odds[row];
  scores.log_odds = std::move(kept);
  results.scores.push_back(std::move(scores));
}

/// The images of each test size that both classes can fill.
std::map<SetSize, Rows> draw_test_sets(const Results& results, const EvaluationOptions& options) {
  const PerLabel<Rows> classes = shuffle_classes(results.samples, results.counted(), options.seed);
  std::map<SetSize, Rows> test_sets;
  for (const SetSize size : with_all(options.test_sizes)) {
    if (can_draw(classes, size)) {
      test_sets[size] = draw(classes, size);
      std::ranges::sort(test_sets[size]);
    } else {
      note("left out the test size {}: there are only {} female and {} male images", to_string(size),
           classes.female.size(), classes.male.size());
    }
  }
  return test_sets;
}

void summarise_test_sets(Results& results, const EvaluationOptions& options, const SummaryOptions& summary) {
  const std::map<SetSize, Rows> test_sets = draw_test_sets(results, options);
  std::vector<Measurement> measurements;
  for (const auto& [size, rows] : test_sets) {
    for (const Scores& scores : results.scores)
      measurements.push_back({.method = scores.method, .folds = {&rows, 1}, .test_size = size});
  }
  summarise(results, measurements, summary);
}

/// Without any figures yet. The samples and outcomes are moved out of `embedded`.
Results start_results(EmbeddedDataset& embedded, const ModelChoice& choice, const OpenedModel& opened,
                      const EvaluationOptions& options) {
  const std::size_t count = embedded.samples().size();
  return {.settings = EvaluationSettings{.embedding = embedded.settings,
                                         .model = choice.name(),
                                         .unavailable = opened.unavailable,
                                         .model_settings = opened.model.settings,
                                         .embedders = embedded.embedders,
                                         .seed = options.seed,
                                         .version = ANFE_VERSION},
          .omitted = embedded.dataset.omitted,
          .times = embedded.times,
          .samples = std::move(embedded.dataset.samples),
          .outcomes = std::move(embedded.outcomes),
          .left_out = std::vector(count, LeftOut::no)};
}

/// Scores only other tools' answers, on every image.
Results evaluate_predictions(const Source& source, const ModelChoice& choice,
                             const EvaluationOptions& options, int jobs) {
  if (options.predictions.empty())
    throw UsageError("the model 'none' needs `predictions`, which are then all that is scored");
  if (!options.baselines.empty() || !options.degradations.empty() || options.occlusion ||
      options.with_embeddings)
    throw UsageError(
        "the model 'none' loads no network, so `baseline`, `degrade`, `occlusion` and `with_embeddings` "
        "cannot be used with it");
  EmbeddedDataset listed = source.list_images(jobs);
  require_both_labels(listed.samples(), source.name());
  Results results = start_results(listed, choice, {}, options);
  for (const fs::path& file : options.predictions)
    add_baseline(read_other_tool(file, results.samples), results.counted(), results);
  results.main = results.scores.front().method;
  summarise_test_sets(results, options, {.jobs = jobs});
  return results;
}

/// Embeds the source, but for the files and persons that will be left out. Copies are known only once all
/// pictures are hashed.
EmbeddedDataset embed_new_faces(const Source& source, PipelineOptions pipeline,
                                const TrainingRecord& training, const OverlapOptions& overlap, bool embed_all,
                                const Preflight& check) {
  std::set<std::string> trained_persons;
  if (!embed_all) {
    pipeline.needs_embeddings = [&](const ProcessedImage& detected) {
      return !training.has_image(detected.outcome) && !trained_persons.contains(person_key(detected.sample));
    };
  }
  return embed(source, pipeline, [&](const EmbeddedDataset& listed) {
    check(listed);
    const std::vector<bool> is_trained = find_trained_persons(training, listed.samples(), overlap);
    for (std::size_t row = 0; row < is_trained.size(); ++row) {
      if (is_trained[row]) trained_persons.insert(person_key(listed.samples()[row]));
    }
  });
}

/// The studies that change the images, and so read them again.
void add_changed_images(Results& results, const Rows& faces, const Model& model,
                        const PipelineOptions& pipeline, const EvaluationOptions& options) {
  const FaceScorer scorer(model.methods, pipeline);
  if (!options.degradations.empty())
    results.degradations =
        sweep_degradations(results, faces, scorer, options.degradations, options.seed, pipeline.jobs);
  if (options.occlusion)
    results.occlusion = measure_occlusion(results, faces, scorer, options.seed, pipeline.jobs);
}

}  // namespace

Results evaluate(const Source& source, const ModelChoice& choice, PipelineOptions pipeline,
                 const EvaluationOptions& options) {
  if (choice.is_none()) return evaluate_predictions(source, choice, options, pipeline.jobs);
  const bool changes_images = !options.degradations.empty() || options.occlusion;
  if (changes_images && !source.has_image_files())
    throw UsageError("`degrade` and `occlusion` need a dataset of image files, which {} is not",
                     source.name());
  const Stopwatch whole_run;
  const OpenedModel opened = prepare(source, choice, pipeline, options);
  const Model& model = opened.model;

  std::vector<Scores> other_tools;
  const OverlapOptions overlap_options{source.name(), source.options().person_numbers, options.keep_trained};
  const bool embed_all = options.keep_trained || options.with_embeddings;
  EmbeddedDataset embedded = embed_new_faces(
      source, pipeline, model.training, overlap_options, embed_all, [&](const EmbeddedDataset& listed) {
        require_both_labels(listed.samples(), source.name());
        check_fingerprints(model, listed.embedders);
        for (const fs::path& file : options.predictions)
          other_tools.push_back(read_other_tool(file, listed.samples()));
      });

  const Overlap overlap =
      find_overlap(model.training, embedded.samples(), embedded.outcomes, overlap_options);
  Results results = start_results(embedded, choice, opened, options);
  results.left_out = overlap.left_out;
  results.trained_on = overlap.counts;
  results.main = best_method(model);
  if (const auto [female, male] = model.training.faces; female + male > 0)
    results.training_faces = (female + male) / 2;
  add_poses(results.samples, results.outcomes);
  const Rows faces = faces_to_score(results, source.name());

  const Stopwatch classifying;
  results.scores = score_methods(model.methods, embedded.matrices, faces, pipeline.jobs);
  results.times["classify"] = {faces.size(), classifying.seconds()};
  for (Scores& scores : results.scores)
    scores.substitute = rests_on_substitute(scores.method, model.methods, embedded.embedders);
  for (const std::string& name : options.baselines)
    add_baseline(scores_of_baseline(lower_case(name), embedded), faces, results);
  for (Scores& scores : other_tools) add_baseline(std::move(scores), faces, results);

  std::vector<std::vector<Scores>> repeats;
  repeats.reserve(model.repeats.size());
  for (const MethodSet& methods : model.repeats)
    repeats.push_back(score_methods(methods, embedded.matrices, faces, pipeline.jobs));
  summarise_test_sets(results, options, {.repeats = repeats, .jobs = pipeline.jobs});

  results.map = map_embeddings(model.methods, results.main, embedded.matrices, faces);
  if (changes_images) add_changed_images(results, faces, model, pipeline, options);

  results.times["total"] = {results.samples.size(), whole_run.seconds()};
  if (options.with_embeddings) results.embeddings = std::move(embedded.matrices);
  return results;
}

}  // namespace anfe
