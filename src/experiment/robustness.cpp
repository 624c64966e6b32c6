#include "robustness.hpp"

#include <mutex>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/results/summary.hpp"

namespace anfe {
namespace {

/// One kind at one strength, with each method's answers.
struct Condition {
  Degradation kind;
  double strength;
  std::vector<Scores> detected_again;
  std::vector<Scores> on_clean_landmarks;
};

/// An image's noise depends on its content, and not on its place in the dataset.
std::uint64_t seed_for(const Outcome& outcome, std::uint64_t seed) {
  return seed ^ std::stoull(outcome.digest, nullptr, 16);
}

/// McNemar's test against the clean images, in which a face that is no longer found is an error.
double p_against_clean(const Results& results, const Scores& degraded, const Rows& faces) {
  std::vector<Answer> answers = results.answers(degraded, faces);
  for (Answer& answer : answers) {
    if (!answer.classified()) answer.score = answer.truth == Label::female ? -1 : 1;
  }
  return mcnemar(results.answers(results.scores_of(degraded.method), faces), answers).p;
}

}  // namespace

std::vector<DegradationRow> sweep_degradations(const Results& results, const Rows& faces,
                                               const FaceScorer& scorer,
                                               const std::vector<Degradation>& kinds, std::uint64_t seed,
                                               int jobs) {
  std::vector<Method> methods;
  std::vector<Scores> blank;
  for (const Scores& clean : results.scores) {
    if (!results.is_headline(clean.method) || !scorer.can_score(clean.method)) continue;
    methods.push_back(clean.method);
    blank.push_back({.method = clean.method,
                     .log_odds = std::vector(results.samples.size(), not_classified),
                     .calibrated = clean.calibrated,
                     .substitute = clean.substitute});
  }
  std::vector<Condition> conditions;
  for (const auto& [name, kind] : degradation_names) {
    if (std::ranges::count(kinds, kind) == 0) continue;
    for (const double strength : strengths_of(kind)) conditions.push_back({kind, strength, blank, blank});
  }

  Progress progress("degraded images", faces.size());
  std::mutex progress_mutex;
  parallel_for(faces.size(), jobs, [&](std::size_t i) {
    const std::size_t row = faces[i];
    const Sample& sample = results.samples[row];
    const Outcome& outcome = results.outcomes[row];
    const Face& face = outcome.detection.faces.front();
    const Image clean = read_again(sample, outcome);
    const auto record = [&](InputImage input, std::vector<Scores>& by_method) {
      const std::vector<float> log_odds = scorer.score(std::move(input), methods);
      for (std::size_t m = 0; m < methods.size(); ++m) by_method[m].log_odds[row] = log_odds[m];
    };
    for (Condition& condition : conditions) {
      stop_if_interrupted();
      const Image spoilt = degrade(clean, face, condition.kind, condition.strength, seed_for(outcome, seed));
      record({sample, spoilt}, condition.detected_again);
      record({sample, spoilt, face}, condition.on_clean_landmarks);
    }
    const std::scoped_lock lock(progress_mutex);
    progress.advance();
  });

  std::vector<DegradationRow> rows;
  for (const Condition& condition : conditions) {
    for (std::size_t m = 0; m < methods.size(); ++m) {
      const Scores &whole_run = condition.detected_again[m],
                   &classifier_alone = condition.on_clean_landmarks[m];
      rows.push_back({.kind = condition.kind,
                      .strength = condition.strength,
                      .summary = {.method = methods[m],
                                  .metrics = metrics_of(results, whole_run, faces),
                                  .substitute = whole_run.substitute},
                      .p_against_clean = p_against_clean(results, whole_run, faces),
                      .clean_landmarks = {metrics_of(results, classifier_alone, faces),
                                          p_against_clean(results, classifier_alone, faces)}});
    }
  }
  return rows;
}

}  // namespace anfe
