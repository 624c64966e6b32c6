#include "anfe/model/scores.hpp"

#include <algorithm>

#include "anfe/classify/mean.hpp"
#include "anfe/evaluate/metrics.hpp"

namespace anfe {
namespace {

Scores score_head(const Head& head, const Vectors& vectors) {
  if (vectors.size() > 0 && vectors.width() != head.classifier->width()) {
    throw Error("the model's {} takes vectors of {} values, but the embedder gives {}", head.method.key(),
                head.classifier->width(), vectors.width());
  }
  const std::vector<float> blank(vectors.matrices.front()->rows(), not_classified);
  Scores scores{.method = head.method, .log_odds = blank, .calibrated = head.slope.has_value()};
  const auto* averages = dynamic_cast<const NearestMean*>(head.classifier.get());
  if (averages) scores.distances = {blank, blank};
  const double slope = head.slope.value_or(1);

  vectors.for_each_block([&](const Matrix& block, std::size_t first) {
    const auto store = [&](const Eigen::VectorXd& values, std::vector<float>& by_row) {
      for (Eigen::Index i = 0; i < values.size(); ++i)
        by_row[vectors.rows[first + i]] = static_cast<float>(values[i]);
    };
    if (averages) {
      const PerLabel<Eigen::VectorXd> distances = averages->distances(block);
      store(NearestMean::score_of(distances) * slope, scores.log_odds);
      for (const Label label : both_labels) store(distances[label], scores.distances[label]);
    } else {
      store(head.classifier->score(block) * slope, scores.log_odds);
    }
  });
  return scores;
}

Scores score_ensemble(const Ensemble& ensemble, const std::vector<Scores>& heads, const Rows& rows) {
  std::vector<const Scores*> members;
  members.reserve(ensemble.members.size());
  for (const Method& member : ensemble.members) members.push_back(find_method(heads, member));
  Scores scores{ensemble.method, std::vector<float>(members.front()->log_odds.size(), not_classified)};
  for (const std::size_t row : rows) {
    if (const float first = members.front()->log_odds[row]; ensemble.takes_shortcut(first)) {
      scores.log_odds[row] = first;
      continue;
    }
    double sum = ensemble.bias;
    for (std::size_t m = 0; m < members.size(); ++m)
      sum += ensemble.weights[m] * cast_ballot(ensemble.ballot, members[m]->log_odds[row]);
    scores.log_odds[row] = static_cast<float>(sum);
  }
  return scores;
}

}  // namespace

std::vector<Scores> score_methods(const MethodSet& methods, const Matrices& matrices, const Rows& rows,
                                  int jobs) {
  std::vector<Scores> scores(methods.heads.size());
  const auto score_heads = [&](bool on_demand, const Rows& faces) {
    parallel_for(methods.heads.size(), jobs, [&](std::size_t i) {
      const Head& head = methods.heads[i];
      if (head.on_demand == on_demand)
        scores[i] = score_head(head, select_vectors(matrices, head.method.embedder, faces));
    });
  };
  score_heads(/*on_demand=*/false, rows);
  if (const Ensemble* cascade = methods.cascade()) {
    const Scores& first = *find_method(scores, cascade->members.front());
    Rows passed_on = rows;
    std::erase_if(passed_on, [&](std::size_t row) { return cascade->takes_shortcut(first.log_odds[row]); });
    score_heads(/*on_demand=*/true, passed_on);
  }
  for (const Ensemble& ensemble : methods.ensembles) scores.push_back(score_ensemble(ensemble, scores, rows));
  std::erase_if(scores, [&](const Scores& of) {
    const Head* head = methods.find_head(of.method);
    return head && head->on_demand;
  });
  return scores;
}

}  // namespace anfe
