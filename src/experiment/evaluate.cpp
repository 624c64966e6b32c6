#include "anfe/experiment/evaluate.hpp"

#include <algorithm>

#include "anfe/base/notes.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/model/cascade.hpp"
#include "anfe/model/open_model.hpp"
#include "anfe/results/other_tools.hpp"
#include "anfe/results/summary.hpp"
#include "anfe/weights/store.hpp"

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
  OpenedModel opened = open_model(choice, pipeline);
  Model& model = opened.model;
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

}  // namespace

Results evaluate(const Source& source, const ModelChoice& choice, PipelineOptions pipeline,
                 const EvaluationOptions& options) {
  const Stopwatch whole_run;
  const OpenedModel opened = prepare(source, choice, pipeline, options);
  const Model& model = opened.model;

  std::vector<Scores> other_tools;
  const OverlapOptions overlap_options{source.name(), source.options().person_numbers, options.keep_trained};
  EmbeddedDataset embedded = embed(source, pipeline, [&](const EmbeddedDataset& listed) {
    require_both_labels(listed.samples(), source.name());
    check_fingerprints(model, listed.embedders);
    check_person_numbers(model.training, listed.samples(), overlap_options);
    for (const fs::path& file : options.predictions)
      other_tools.push_back(read_other_tool(file, listed.samples()));
  });

  const Overlap overlap =
      find_overlap(model.training, embedded.samples(), embedded.outcomes, overlap_options);
  Results results{.settings = EvaluationSettings{.embedding = embedded.settings,
                                                 .model = choice.name(),
                                                 .unavailable = opened.unavailable,
                                                 .model_settings = model.settings,
                                                 .embedders = embedded.embedders,
                                                 .seed = options.seed,
                                                 .version = ANFE_VERSION},
                  .omitted = embedded.dataset.omitted,
                  .trained_on = overlap.counts,
                  .main = best_method(model),
                  .times = embedded.times,
                  .samples = std::move(embedded.dataset.samples),
                  .outcomes = std::move(embedded.outcomes),
                  .left_out = overlap.left_out};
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

  results.times["total"] = {results.samples.size(), whole_run.seconds()};
  if (options.with_embeddings) results.embeddings = std::move(embedded.matrices);
  return results;
}

}  // namespace anfe
