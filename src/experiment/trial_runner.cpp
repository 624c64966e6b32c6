#include "trial_runner.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/model/recipe_file.hpp"
#include "anfe/pipeline/cache.hpp"

namespace anfe {
namespace {

/// Part of every cache key. Raise it when a classifier starts to give other results.
constexpr int trial_version = 3;

/// What must be trained together: each head alone, but the ensembles with all their members.
std::vector<Recipe> independent_pieces(const Recipe& recipe) {
  std::vector<Recipe> pieces;
  Recipe ensembles{.ensembles = recipe.ensembles};
  for (const HeadRecipe& head : recipe.heads) {
    const bool is_member = std::ranges::any_of(recipe.ensembles, [&](const EnsembleRecipe& ensemble) {
      return std::ranges::count(ensemble.members, Method{head.embedder, head.rule}) > 0;
    });
    if (is_member) {
      ensembles.heads.push_back(head);
    } else {
      pieces.push_back({.heads = {head}});
    }
  }
  if (!recipe.ensembles.empty()) pieces.push_back(std::move(ensembles));
  return pieces;
}

}  // namespace

TrialRunner::TrialRunner(const EmbeddedDataset& embedded, const PipelineOptions& pipeline, std::uint64_t seed)
    : embedded_(embedded), cache_folder_(pipeline.cache_folder()), trainer_(embedded, pipeline), seed_(seed) {
  for (const auto& [name, matrix] : embedded.matrices)
    digests_[name] = sha256({reinterpret_cast<const char*>(matrix.data()), matrix.size() * sizeof(float)});
}

std::string TrialRunner::key_of(const Recipe& recipe, const Fold& fold, SetSize size) {
  Sha256 hash;
  hash.add(fmt::format("trial {} {} {} {}", trial_version, seed_, to_string(size), to_string(recipe)));
  for (const std::string& name : recipe.embedders()) hash.add(digests_.at(name));
  for (const HeadRecipe& head : recipe.heads) {
    const auto [digest, is_new] = pretrained_digests_.try_emplace(head.classifier);
    if (is_new) digest->second = trainer_.pretrained_digest(head);
    hash.add(digest->second);
  }
  for (const std::size_t row : fold.training) {
    const Sample& sample = embedded_.samples()[row];
    hash.add(fmt::format("{} {} {}\n", row, to_string(sample.label), person_key(sample)));
    if (const auto& picture = embedded_.outcomes[row].picture) hash.add(to_string(*picture));
  }
  hash.add(fmt::to_string(fold.test));
  return hash.finish();
}

Trial TrialRunner::test(const Method& method, const MethodSet& trained, const Rows& rows) const {
  const MethodSet needed = trained.for_method(method);
  Trial trial{.method = method,
              .held_out_accuracy = trained.held_out_accuracy(method),
              .substitute = rests_on_substitute(method, trained, embedded_.embedders),
              .embedders = needed.embedders()};
  if (needed.ensembles.empty()) trial.training.report = needed.heads.front().report;
  for (const Head& head : needed.heads) {
    trial.training.seconds += head.training_seconds;
    if (head.report.started_from_substitute()) trial.substitute = true;
  }
  const Stopwatch watch;
  const Scores scores = score_methods(needed, embedded_.matrices, rows, 1).back();
  trial.scoring_seconds = watch.seconds();
  for (const std::size_t row : rows) trial.log_odds.push_back(scores.log_odds[row]);
  return trial;
}

std::vector<Trial> TrialRunner::train_and_test(const Recipe& recipe, const Fold& fold, SetSize size) const {
  MethodSet trained;
  trainer_.train(recipe, draw(shuffle_classes(embedded_.samples(), fold.training, seed_), size), size, seed_,
                 trained);
  std::vector<Trial> trials;
  for (const Method& method : trained.methods()) trials.push_back(test(method, trained, fold.test));
  return trials;
}

std::vector<Trial> TrialRunner::run(const Recipe& recipe, const Fold& fold, SetSize size) {
  std::vector<Trial> trials;
  for (const Recipe& piece : independent_pieces(recipe)) {
    const std::string key = key_of(piece, fold, size);
    Cache cache(cache_folder_);  // closing it saves the entry before the next training starts
    std::optional<std::string> packed = cache.get(key);
    if (packed) {
      resumed_ += piece.heads.size();
    } else {
      packed = pack_trials(train_and_test(piece, fold, size));
      cache.put(key, *packed);
    }
    std::ranges::move(unpack_trials(*packed), std::back_inserter(trials));
  }
  return trials;
}

}  // namespace anfe
