#include "trial.hpp"

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/experiment/recipe.hpp"
#include "anfe/experiment/train_rules.hpp"
#include "anfe/pipeline/cache.hpp"

namespace anfe {
namespace {

/// Part of every cache key. Raise it when a classifier starts to give other results.
constexpr int trial_version = 2;

/// What must be trained together: each head alone, but the ensembles with all their members.
std::vector<Plan> independent_parts(const Plan& plan) {
  std::vector<Plan> parts;
  Plan ensembles{.blends = plan.blends};
  for (const HeadPlan& head : plan.heads) {
    const bool is_member = std::ranges::any_of(plan.blends, [&](const BlendPlan& blend) {
      return std::ranges::count(blend.members, Method{head.embedder, head.rule}) > 0;
    });
    (is_member ? ensembles : parts.emplace_back()).heads.push_back(head);
  }
  if (!plan.blends.empty()) parts.push_back(std::move(ensembles));
  return parts;
}

std::string pack_trials(const std::vector<Trial>& trials) {
  Json list = Json::array();
  for (const Trial& trial : trials) {
    list.push_back({trial.method.key(), trial.log_odds, trial.held_out_accuracy, trial.training_seconds,
                    trial.scoring_seconds, trial.substitute, trial.embedders, trial.report});
  }
  return to_text(list);
}

std::vector<Trial> unpack_trials(const std::string& text) {
  std::vector<Trial> trials;
  for (const Json& t : Json::parse(text))
    trials.push_back({parse_method(t[0].get<std::string>()), t[1], t[2], t[3], t[4], t[5], t[6], t[7]});
  return trials;
}

}  // namespace

TrialRunner::TrialRunner(const EmbeddedDataset& embedded, const PipelineOptions& pipeline, std::uint64_t seed)
    : embedded_(embedded), pipeline_(pipeline), seed_(seed) {
  for (const auto& [name, matrix] : embedded.matrices)
    digests_[name] = sha256({reinterpret_cast<const char*>(matrix.data()), matrix.size() * sizeof(float)});
}

std::string TrialRunner::key_of(const Plan& plan, const Fold& fold, Size size) {
  Sha256 hash;
  hash.add(fmt::format("trial {} {} {} {}", trial_version, seed_, to_string(size),
                       to_text(Recipe{.plan = plan}.to_json())));
  for (const std::string& name : plan.embedders()) hash.add(digests_.at(name));
  for (const HeadPlan& head : plan.heads) {
    const auto [digest, is_new] = pretrained_digests_.try_emplace(head.classifier);
    if (is_new) digest->second = pretrained_weights(head, pipeline_.weights).value_or(WeightsFile()).sha256;
    hash.add(digest->second);
  }
  for (const std::size_t row : fold.training) {
    const Sample& sample = embedded_.samples()[row];
    hash.add(fmt::format("{} {} {}\n", row, to_string(sample.label), person_key(sample)));
    if (const auto& picture = embedded_.outcomes[row].picture) hash.add(to_string(*picture));
  }
  hash.add(to_text(fold.test));
  return hash.finish();
}

std::vector<Trial> TrialRunner::train_and_test(const Plan& plan, const Fold& fold, Size size) const {
  Rules rules;
  const Rows rows = draw(shuffle_classes(embedded_.samples(), fold.training, seed_), size);
  train_rules(plan, embedded_, rows, size, seed_, pipeline_, rules);

  std::vector<Trial> trials;
  const auto test = [&](const Method& method, double held_out_accuracy, const Json& report) {
    const Rules needed = rules.for_method(method);
    Trial trial{.method = method,
                .held_out_accuracy = held_out_accuracy,
                .substitute = rests_on_substitute(method, rules, embedded_.embedders),
                .embedders = needed.embedders(),
                .report = report};
    for (const Head& head : needed.heads) {
      trial.training_seconds += head.training_seconds;
      trial.substitute =
          trial.substitute || (head.report.is_object() && head.report.value("substitute", false));
    }
    const Stopwatch watch;
    const Scores scores = apply_rules(needed, embedded_.matrices, fold.test, 1).back();
    trial.scoring_seconds = watch.seconds();
    for (const std::size_t row : fold.test) trial.log_odds.push_back(scores.log_odds[row]);
    trials.push_back(std::move(trial));
  };
  for (const Head& head : rules.heads) test(head.method, head.held_out_accuracy, head.report);
  for (const Blend& blend : rules.for_embedders(rules.embedders()).blends)
    test(blend.method, blend.held_out_accuracy, {});
  return trials;
}

std::vector<Trial> TrialRunner::run(const Plan& plan, const Fold& fold, Size size) {
  std::vector<Trial> trials;
  for (const Plan& part : independent_parts(plan)) {
    const std::string key = key_of(part, fold, size);
    Cache cache(pipeline_.cache_folder());  // closing it saves the entry before the next training starts
    std::optional<std::string> packed = cache.get(key);
    if (packed) {
      resumed_ += part.heads.size();
    } else {
      packed = pack_trials(train_and_test(part, fold, size));
      cache.put(key, *packed);
    }
    std::ranges::move(unpack_trials(*packed), std::back_inserter(trials));
  }
  return trials;
}

}  // namespace anfe
