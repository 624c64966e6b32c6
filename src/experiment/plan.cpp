#include "anfe/experiment/plan.hpp"

#include <algorithm>
#include <bit>

#include "anfe/classify/logistic.hpp"
#include "anfe/evaluate/metrics.hpp"

namespace anfe {
namespace {

constexpr int inner_folds = 5;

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

/// Positive, so that a rule that learned nothing keeps its labels and says 50%.
double calibration_slope(const Eigen::VectorXd& scores, const std::vector<Label>& labels) {
  return std::max(fit_held_out(scores, labels, false).weights[0], 1e-6);
}

double balanced_accuracy(const Eigen::VectorXd& scores, const std::vector<Label>& labels) {
  Confusion confusion;
  for (std::size_t i = 0; i < labels.size(); ++i) confusion.add({labels[i], static_cast<float>(scores[i])});
  return confusion.balanced_accuracy();
}

/// `held_out` has each member's log-odds, by its key.
Blend fit_blend(const Method& method, Ballot ballot, const std::vector<Method>& members,
                const std::map<std::string, Eigen::VectorXd>& held_out, const std::vector<Label>& labels) {
  Eigen::MatrixXd ballots(labels.size(), members.size());
  for (std::size_t m = 0; m < members.size(); ++m) {
    ballots.col(m) = held_out.at(members[m].key()).unaryExpr([&](double log_odds) {
      return std::isnan(log_odds) ? log_odds : cast_ballot(ballot, log_odds);
    });
  }
  Logistic fitted;
  if (ballot == Ballot::log_odds) fitted = fit_held_out(ballots, labels, true);
  if (fitted.weights.isZero()) {
    fitted = {Eigen::VectorXd::Constant(members.size(), calibration_slope(ballots.rowwise().sum(), labels))};
  }
  const Eigen::VectorXd log_odds = (ballots * fitted.weights).array() + fitted.bias;
  return {method,      ballot,
          members,     {fitted.weights.begin(), fitted.weights.end()},
          fitted.bias, balanced_accuracy(log_odds, labels)};
}

/// All members first, and then ever smaller sets of two or more.
std::vector<std::vector<Method>> member_sets(const BlendPlan& blend, Size size) {
  std::vector<Method> members = blend.members;
  for (Method& member : members) member.size = size;
  if (blend.ballot != Ballot::log_odds || members.size() > max_members_with_subsets || members.size() < 2)
    return {members};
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

Fitted fit_head(const HeadPlan& head, const Examples& examples, const FitOptions& options) try {
  return classifier_named(head.classifier).fit(examples, options);
} catch (const Error& error) {
  throw Error("{}/{}: {}", head.embedder, head.rule, error.what());
}

}  // namespace

std::vector<std::string> Plan::embedders() const {
  Rules shape;
  for (const HeadPlan& head : heads) shape.heads.push_back({{head.embedder}});
  return shape.embedders();
}

Plan Plan::for_embedders(const std::vector<std::string>& names) const {
  const auto is_missing = [&](const std::string& embedders) {
    return std::ranges::any_of(parts_of(embedders), [&](const std::string& part) {
      return std::ranges::count(names, part, lower_case) == 0;
    });
  };
  Plan kept = *this;
  std::erase_if(kept.heads, [&](const HeadPlan& head) { return is_missing(head.embedder); });
  for (BlendPlan& blend : kept.blends)
    std::erase_if(blend.members, [&](const Method& member) { return is_missing(member.embedder); });
  std::erase_if(kept.blends, [](const BlendPlan& blend) { return blend.members.size() < 2; });
  return kept;
}

Plan standard_plan(const std::vector<std::string>& embedders, const std::string& classifier) {
  std::vector<std::string> rules = {"mean", "whitened"};
  if (const std::string name(classifier_named(classifier).name); std::ranges::count(rules, name) == 0)
    rules.push_back(name);
  std::vector<std::string> names;
  for (const std::string& embedder : embedders) {
    if (std::ranges::count(names, lower_case(embedder)) == 0) names.push_back(lower_case(embedder));
  }

  Plan plan;
  for (const std::string& rule : rules) {
    BlendPlan blend{rule};
    for (const std::string& name : names) {
      plan.heads.push_back({name, rule, rule});
      blend.members.push_back({name, rule});
    }
    if (rule != "mean" && names.size() > 1) plan.blends.push_back(blend);
  }
  return plan;
}

void train_rules(const Plan& plan, const EmbeddedDataset& embedded, const Rows& rows, Size size,
                 std::uint64_t seed, const PipelineOptions& pipeline, Rules& rules) {
  Examples examples{.folds = assign_folds(embedded.samples(), rows, inner_folds, seed)};
  for (const std::size_t row : rows) examples.labels.push_back(embedded.samples()[row].label);

  const fs::path cache = pipeline.cache_folder();
  FitOptions options{.seed = seed,
                     .jobs = pipeline.jobs,
                     .weights = &pipeline.weights,
                     .checkpoints = cache.empty() ? cache : cache / "checkpoints"};
  std::map<std::string, Eigen::VectorXd> held_out;
  for (const HeadPlan& head : plan.heads) {
    const Stopwatch watch;
    examples.vectors = select_vectors(embedded.matrices, head.embedder, rows);
    options.parameters = head.parameters;
    const Fitted fitted = fit_head(head, examples, options);
    const Method method{head.embedder, head.rule, size};
    const double slope = calibration_slope(fitted.held_out, examples.labels);
    rules.heads.push_back({method, head.classifier, fitted.classifier, slope,
                           balanced_accuracy(fitted.held_out, examples.labels),
                           fitted.earlier_seconds + watch.seconds(), fitted.report});
    if (!plan.blends.empty()) held_out[method.key()] = slope * fitted.held_out;
  }
  for (const BlendPlan& blend : plan.blends) {
    for (const std::vector<Method>& members : member_sets(blend, size)) {
      rules.blends.push_back(
          fit_blend({ensemble_name, blend.rule, size}, blend.ballot, members, held_out, examples.labels));
    }
  }
}

}  // namespace anfe
