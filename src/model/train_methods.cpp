#include "anfe/model/train_methods.hpp"

#include <algorithm>
#include <bit>

#include "anfe/base/progress.hpp"
#include "anfe/classify/logistic.hpp"
#include "anfe/model/training_record.hpp"
#include "anfe/weights/store.hpp"
#include "classifier_named.hpp"

namespace anfe {
namespace {

constexpr int inner_folds = 5;

/// Of each class.
constexpr std::size_t min_faces_for_calibration = 25;

/// An ensemble that learned nothing keeps its labels, and says 50%.
constexpr double unsure_weight = 1e-6;

/// Up to this many members, every subset gets weights too, so that a run can choose among them.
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
Ensemble fit_ensemble(const Method& method, const EnsembleRecipe& recipe, const std::vector<Method>& members,
                      const std::map<std::string, Eigen::VectorXd>& held_out, const Examples& examples) {
  const Ballot ballot = recipe.ballot;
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
  Ensemble ensemble{.method = method,
                    .ballot = ballot,
                    .members = members,
                    .weights = {fitted.weights.begin(), fitted.weights.end()},
                    .bias = fitted.bias,
                    .shortcut = recipe.shortcut};
  Eigen::VectorXd log_odds = (ballots * fitted.weights).array() + fitted.bias;
  const Eigen::VectorXd& first = held_out.at(members.front().key());
  for (Eigen::Index i = 0; i < first.size(); ++i) {
    if (ensemble.takes_shortcut(first[i])) log_odds[i] = first[i];
  }
  ensemble.held_out_accuracy = examples.balanced_accuracy(log_odds);
  return ensemble;
}

/// All members first, and then ever smaller sets of two or more.
std::vector<std::vector<Method>> member_sets(const EnsembleRecipe& ensemble, SetSize size) {
  std::vector<Method> members = ensemble.members;
  for (Method& member : members) member.size = size;
  const bool has_subsets = ensemble.ballot == Ballot::log_odds && ensemble.shortcut == 1 &&
                           members.size() > 1 && members.size() <= max_members_with_subsets;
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

std::optional<WeightsFile> pretrained_weights(const HeadRecipe& head, const WeightsOptions& weights) {
  if (!classifier_named(head.classifier).pretrained) return std::nullopt;
  const WeightsStore store(weights);
  return store.fetch(store.entry(head.classifier));
}

Fitted fit_head(const HeadRecipe& head, const Examples& examples, std::uint64_t seed,
                const PipelineOptions& pipeline) {
  FitOptions options{.parameters = head.parameters, .seed = seed, .jobs = pipeline.jobs};
  if (const fs::path cache = pipeline.cache_folder(); !cache.empty())
    options.checkpoints = cache / "checkpoints";
  const std::optional<WeightsFile> start = pretrained_weights(head, pipeline.weights);
  if (start) options.pretrained = start->path;
  Fitted fitted = with_context(head.embedder + "/" + head.rule,
                               [&] { return classifier_named(head.classifier).fit(examples, options); });
  if (start) fitted.report.start = {start->sha256, start->substitute};
  return fitted;
}

}  // namespace

MethodTrainer::MethodTrainer(const EmbeddedDataset& embedded, const PipelineOptions& pipeline)
    : embedded_(embedded), pipeline_(pipeline) {
  const TrainingRecord networks = record_of_networks(embedded.embedders, pipeline.weights);
  for (const Outcome& outcome : embedded.outcomes) seen_.push_back(networks.has_image(outcome));
}

bool MethodTrainer::is_optimistic(const Rows& rows) const {
  PerLabel<std::size_t> unseen;
  for (const std::size_t row : rows) unseen[embedded_.samples()[row].label] += !seen_[row];
  const bool any_seen = unseen.female + unseen.male < rows.size();
  return any_seen && std::min(unseen.female, unseen.male) < min_faces_for_calibration;
}

std::string MethodTrainer::pretrained_digest(const HeadRecipe& head) const {
  return pretrained_weights(head, pipeline_.weights).value_or(WeightsFile()).sha256;
}

void MethodTrainer::train(const Recipe& recipe, const Rows& rows, SetSize size, std::uint64_t seed,
                          MethodSet& methods) const {
  Examples examples{.folds = embedded_.draw_folds(rows, inner_folds, seed)};
  for (const std::size_t row : rows) examples.labels.push_back(embedded_.samples()[row].label);
  Rows not_for_calibration = is_optimistic(rows) ? Rows() : all_rows(rows.size());
  std::erase_if(not_for_calibration, [&](std::size_t position) { return !seen_[rows[position]]; });

  std::map<std::string, Eigen::VectorXd> held_out;
  for (const HeadRecipe& head : recipe.heads) {
    const Stopwatch watch;
    examples.vectors = embedded_.vectors(head.embedder, rows);
    Fitted fitted = fit_head(head, examples, seed, pipeline_);
    fitted.held_out(not_for_calibration).fill(NAN);
    const Method method{head.embedder, head.rule, size};
    const std::optional<double> slope = calibration_slope(fitted.held_out, examples.labels);
    methods.heads.push_back({.method = method,
                             .kind = head.classifier,
                             .classifier = fitted.classifier,
                             .slope = slope,
                             .held_out_accuracy = examples.balanced_accuracy(fitted.held_out),
                             .training_seconds = fitted.earlier_seconds + watch.seconds(),
                             .report = fitted.report});
    if (!recipe.ensembles.empty()) held_out[method.key()] = slope.value_or(1) * fitted.held_out;
  }
  for (const EnsembleRecipe& ensemble : recipe.ensembles) {
    for (const std::vector<Method>& members : member_sets(ensemble, size))
      methods.ensembles.push_back(
          fit_ensemble({ensemble_name, ensemble.rule, size}, ensemble, members, held_out, examples));
  }
}

}  // namespace anfe
