#include "anfe/experiment/train_rules.hpp"

#include <algorithm>
#include <bit>

#include "anfe/classify/logistic.hpp"

namespace anfe {
namespace {

constexpr int inner_folds = 5;

/// An ensemble that learned nothing keeps its labels, and says 50%.
constexpr double unsure_weight = 1e-6;

/// Up to this many members, every subset gets weights too, so that `--embedder` can choose among them.
constexpr std::size_t max_members_with_subsets = 5;

/// On the examples that have a held-out score in every column.
Logistic fit_held_out(const Eigen::MatrixXd& scores, const std::vector<Label>& labels, bool with_bias) {
  Rows rows = all_rows(labels.size());
  std::erase_if(rows, [&](std::size_t row) { return scores.row(row).hasNaN(); });
  std::vector<Label> kept(rows.size());
  std::ranges::transform(rows, kept.begin(), [&](std::size_t row) { return labels[row]; });
  return fit_logistic(scores(rows, Eigen::seqN(0, scores.cols())), kept, with_bias);
}

/// Nothing if the scores are no better than chance.
std::optional<double> calibration_slope(const Eigen::VectorXd& scores, const std::vector<Label>& labels) {
  const double slope = fit_held_out(scores, labels, false).weights[0];
  return slope > 0 ? std::optional(slope) : std::nullopt;
}

/// `held_out` has each member's log-odds, by its key.
Blend fit_blend(const Method& method, const BlendPlan& plan, const std::vector<Method>& members,
                const std::map<std::string, Eigen::VectorXd>& held_out, const Examples& examples) {
  const Ballot ballot = plan.ballot;
  const std::vector<Label>& labels = examples.labels;
  Eigen::MatrixXd ballots(labels.size(), members.size());
  for (std::size_t m = 0; m < members.size(); ++m) {
    ballots.col(m) = held_out.at(members[m].key()).unaryExpr([&](double log_odds) {
      return std::isnan(log_odds) ? log_odds : cast_ballot(ballot, log_odds);
    });
  }
  Logistic fitted;
  if (ballot == Ballot::log_odds) fitted = fit_held_out(ballots, labels, true);
  if (fitted.weights.isZero()) {
    const double weight = calibration_slope(ballots.rowwise().sum(), labels).value_or(unsure_weight);
    fitted = {Eigen::VectorXd::Constant(members.size(), weight)};
  }
  Blend blend{.method = method,
              .ballot = ballot,
              .members = members,
              .weights = {fitted.weights.begin(), fitted.weights.end()},
              .bias = fitted.bias,
              .shortcut = plan.shortcut};
  Eigen::VectorXd log_odds = (ballots * fitted.weights).array() + fitted.bias;
  const Eigen::VectorXd& first = held_out.at(members.front().key());
  for (Eigen::Index i = 0; i < first.size(); ++i) {
    if (blend.takes_shortcut(first[i])) log_odds[i] = first[i];
  }
  blend.held_out_accuracy = examples.balanced_accuracy(log_odds);
  return blend;
}

/// All members first, and then ever smaller sets of two or more.
std::vector<std::vector<Method>> member_sets(const BlendPlan& blend, Size size) {
  std::vector<Method> members = blend.members;
  for (Method& member : members) member.size = size;
  const bool has_subsets = blend.ballot == Ballot::log_odds && blend.shortcut == 1 && members.size() > 1 &&
                           members.size() <= max_members_with_subsets;
  if (!has_subsets) return {members};
  std::vector<std::vector<Method>> sets;
  for (unsigned mask = 1; mask < 1U << members.size(); ++mask) {
    if (std::popcount(mask) < 2) continue;
    sets.emplace_back();
    for (std::size_t m = 0; m < members.size(); ++m) {
      if ((mask >> m) & 1U) sets.back().push_back(members[m]);
    }
  }
  std::ranges::stable_sort(sets, std::greater(), &std::vector<Method>::size);
  return sets;
}

Fitted fit_head(const HeadPlan& head, const Examples& examples, FitOptions options,
                const WeightsOptions& weights) {
  const std::optional<WeightsFile> start = pretrained_weights(head, weights);
  if (start) options.pretrained = start->path;
  options.parameters = head.parameters;
  Fitted fitted = with_context(head.embedder + "/" + head.rule,
                               [&] { return classifier_named(head.classifier).fit(examples, options); });
  if (start) fitted.report.update({{"weights_sha256", start->sha256}, {"substitute", start->substitute}});
  return fitted;
}

}  // namespace

std::optional<WeightsFile> pretrained_weights(const HeadPlan& head, const WeightsOptions& weights) {
  if (!classifier_named(head.classifier).pretrained) return std::nullopt;
  const WeightsStore store(weights);
  return store.fetch(store.entry(head.classifier));
}

void train_rules(const Plan& plan, const EmbeddedDataset& embedded, const Rows& rows, Size size,
                 std::uint64_t seed, const PipelineOptions& pipeline, Rules& rules) {
  Examples examples{.folds = embedded.draw_folds(rows, inner_folds, seed)};
  for (const std::size_t row : rows) examples.labels.push_back(embedded.samples()[row].label);

  const fs::path cache = pipeline.cache_folder();
  const FitOptions options{.seed = seed,
                           .jobs = pipeline.jobs,

                           .checkpoints = cache.empty() ? cache : cache / "checkpoints"};
  std::map<std::string, Eigen::VectorXd> held_out;
  for (const HeadPlan& head : plan.heads) {
    const Stopwatch watch;
    examples.vectors = select_vectors(embedded.matrices, head.embedder, rows);
    const Fitted fitted = fit_head(head, examples, options, pipeline.weights);
    const Method method{head.embedder, head.rule, size};
    const std::optional<double> slope = calibration_slope(fitted.held_out, examples.labels);
    rules.heads.push_back({method, head.classifier, fitted.classifier, slope,
                           examples.balanced_accuracy(fitted.held_out),
                           fitted.earlier_seconds + watch.seconds(), fitted.report});
    if (!plan.blends.empty()) held_out[method.key()] = slope.value_or(1) * fitted.held_out;
  }
  for (const BlendPlan& blend : plan.blends) {
    for (const std::vector<Method>& members : member_sets(blend, size)) {
      rules.blends.push_back(
          fit_blend({ensemble_name, blend.rule, size}, blend, members, held_out, examples));
    }
  }
}

}  // namespace anfe
