#include "anfe/experiment/evaluation.hpp"

#include <algorithm>

#include "anfe/base/console.hpp"
#include "anfe/embed/anfenet.hpp"
#include "anfe/experiment/cascade.hpp"
#include "anfe/experiment/other_tools.hpp"
#include "anfe/experiment/summary.hpp"
#include "anfe/pipeline/embedding_folder.hpp"
#include "anfe/pipeline/sources.hpp"

namespace anfe {
namespace {

void check_baselines(const std::vector<std::string>& names, const WeightsOptions& weights) {
  if (names.empty()) return;
  Catalogue baselines = WeightsStore(weights).catalogue();
  std::erase_if(baselines, [](const CatalogueEntry& entry) { return entry.kind != "baseline"; });
  for (const std::string& name : names) named(baselines, name, "baseline");
}

/// A model with a cascade is scored as it predicts, so its later members get no rows of their own.
void embed_on_demand(Model& model, PipelineOptions& pipeline) {
  const Blend* cascade = model.rules.cascade();
  if (!cascade) return;
  for (Rules& repeat : model.repeats)
    repeat = repeat.for_embedders(parts_of(cascade->members.front().embedder));
  model.rules = with_members_on_demand(model.rules);
  pipeline.on_demand = on_demand_for(model.rules);
}

/// A network records only its files' digests.
void add_what_networks_saw(Model& model, const WeightsOptions& weights) {
  const WeightsStore store(weights);
  for (const EmbedderIdentity& embedder : model.embedders) {
    TrainingRecord seen{.images = training_images_of(embedder, store)};
    seen.faces_without_person = seen.faces_without_hash = seen.images.size();
    model.training.merge(seen);
  }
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
        "faces, or pass --keep-trained",
        source, count_labels(results.samples)[label], to_string(label));
  }
  std::erase_if(rows, [&](std::size_t row) { return !results.outcomes[row].ok(); });
  if (rows.empty())
    throw Error("{}: no face was accepted ({})", source, count_statuses(results.outcomes).in_words());
  return rows;
}

/// So that a baseline is judged on the same faces as the model.
Scores restricted(Scores scores, const Rows& rows) {
  std::vector<float> kept(scores.log_odds.size(), not_classified);
  for (const std::size_t row : rows) kept[row] = scores.log_odds[row];
  scores.log_odds = std::move(kept);
  return scores;
}

Json spread_over_shuffles(const Results& results, const Scores& first,
                          const std::vector<std::vector<Scores>>& repeats, const Rows& rows) {
  std::vector<double> accuracies = {count_answers(results.answers(first, rows)).accuracy()};
  for (const std::vector<Scores>& repeat : repeats) {
    const auto found = std::ranges::find(repeat, first.method, &Scores::method);
    if (found != repeat.end()) accuracies.push_back(count_answers(results.answers(*found, rows)).accuracy());
  }
  if (accuracies.size() == 1) return {};
  const Spread spread = spread_of(accuracies);
  return {{"accuracy_mean", spread.mean}, {"accuracy_sd", spread.deviation}, {"accuracies", accuracies}};
}

Json summarise(const Results& results, const std::vector<std::vector<Scores>>& repeats,
               const EvaluationOptions& options, int jobs) {
  const PerLabel<Rows> classes = shuffle_classes(results.samples, results.counted(), options.seed);
  Json summary = Json::array();
  for (const Size size : with_all(options.test_sizes)) {
    if (!can_draw(classes, size)) {
      note("left out the test size {}: there are only {} female and {} male images", to_string(size),
           classes.female.size(), classes.male.size());
      continue;
    }
    Rows rows = draw(classes, size);
    std::ranges::sort(rows);
    std::vector<Json> lines(results.scores.size());
    parallel_for(lines.size(), jobs, [&](std::size_t i) {
      lines[i] = summary_row(results, results.scores[i], rows, size);
      if (Json spread = spread_over_shuffles(results, results.scores[i], repeats, rows); !spread.is_null())
        lines[i]["repeats"] = std::move(spread);
    });
    std::ranges::move(lines, std::back_inserter(summary));
  }
  return summary;
}

Json test_against_main(const Results& results) {
  const Rows rows = results.counted();
  const std::vector<Answer> main = results.answers(results.scores_of(results.main), rows);
  Json tests = Json::array();
  for (const Scores& other : results.scores) {
    if (other.method == results.main || !is_headline(other.method, results.main)) continue;
    tests.push_back(
        mcnemar_row(results.main.key(), other.method.key(), mcnemar(main, results.answers(other, rows))));
  }
  return tests;
}

Json settings_of(const EmbeddedDataset& embedded, const Model& model, const EvaluationOptions& options) {
  Json settings = embedded.settings;
  settings["model"] = options.model.path.empty() ? "ready" : options.model.path.filename();
  if (!model.unavailable.empty()) settings["unavailable"] = model.unavailable;
  settings["model_settings"] = model.settings;
  for (const EmbedderIdentity& embedder : embedded.embedders)
    settings["embedders"][embedder.name] = to_json(embedder);
  settings.update({{"seed", options.seed}, {"version", ANFE_VERSION}});
  return settings;
}

}  // namespace

Results evaluate_model(const std::vector<fs::path>& datasets, const DatasetOptions& parts,
                       PipelineOptions pipeline, const EvaluationOptions& options) {
  const Stopwatch whole_run;
  check_baselines(options.baselines, pipeline.weights);
  const bool stored = is_embedding_folder(datasets.front());
  if (stored && pipeline.detectors.empty())
    pipeline.detectors = detectors_of_embedding_folder(datasets.front());
  const bool wants_every_vector = stored || pipeline.embedders || options.with_embeddings;
  Model model = open_model(options.model, pipeline);
  if (!wants_every_vector) embed_on_demand(model, pipeline);
  add_what_networks_saw(model, pipeline.weights);
  if (!stored) pipeline = with_model_defaults(pipeline, model);
  pipeline.embedders = model.rules.embedders();
  std::ranges::copy(options.baselines, std::back_inserter(*pipeline.embedders));

  std::vector<Scores> other_tools;
  const OverlapOptions overlap_options{describe(datasets), parts.person_numbers, options.keep_trained};
  EmbeddedDataset embedded = embed_sources(datasets, parts, pipeline, [&](const EmbeddedDataset& listed) {
    require_both_labels(listed.samples(), describe(datasets));
    check_fingerprints(model, listed.embedders);
    check_person_numbers(model.training, listed.samples(), overlap_options);
    for (const fs::path& file : options.predictions)
      other_tools.push_back(read_other_tool(file, listed.samples()));
  });

  Results results{.samples = std::move(embedded.dataset.samples),
                  .outcomes = std::move(embedded.outcomes),
                  .main = best_method(model)};
  const Overlap overlap = find_overlap(model.training, results.samples, results.outcomes, overlap_options);
  results.left_out = overlap.left_out;
  const Rows faces = faces_to_score(results, describe(datasets));

  const Stopwatch classifying;
  results.scores = apply_rules(model.rules, embedded.matrices, faces, pipeline.jobs);
  embedded.times["classify"] = {faces.size(), classifying.seconds()};
  for (const std::string& name : options.baselines) {
    const Matrix& log_odds = embedded.matrices.at(lower_case(name));
    results.scores.push_back(restricted(
        {{lower_case(name), baseline_rule}, {log_odds.data(), log_odds.data() + log_odds.size()}}, faces));
  }
  for (Scores& scores : results.scores)
    scores.substitute = rests_on_substitute(scores.method, model.rules, embedded.embedders);
  for (Scores& scores : other_tools) results.scores.push_back(restricted(std::move(scores), faces));
  for (const Scores& scores : results.scores) {
    if (&results.scores_of(scores.method) != &scores)
      throw UsageError("two baselines are named {}", scores.method.embedder);
  }
  std::vector<std::vector<Scores>> repeats;
  repeats.reserve(model.repeats.size());
  for (const Rules& rules : model.repeats)
    repeats.push_back(apply_rules(rules, embedded.matrices, faces, pipeline.jobs));

  results.head = {{"format", file_format},
                  {"settings", settings_of(embedded, model, options)},
                  {"omitted", to_json(embedded.dataset.omitted)},
                  {"skipped", count_statuses(results.outcomes).skipped()},
                  {"trained_on", overlap.counts},
                  {"main", results.main.key()},
                  {"summary", summarise(results, repeats, options, pipeline.jobs)},
                  {"mcnemar", test_against_main(results)}};
  add_groups(results);
  embedded.times["total"] = {results.samples.size(), whole_run.seconds()};
  results.head["times"] = times_to_json(embedded.times);
  if (options.with_embeddings) results.embeddings = std::move(embedded.matrices);
  return results;
}

}  // namespace anfe
