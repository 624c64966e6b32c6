#include "anfe/curate/apply.hpp"

#include <algorithm>
#include <set>

#include "anfe/curate/decisions.hpp"
#include "anfe/curate/rejections.hpp"

namespace anfe {
namespace {

/// `votes` are in the order of `Decision`, and not all 0. Nothing for a tie.
std::optional<Decision> winner_of(const Votes& votes) {
  const auto most = std::ranges::max_element(votes);
  if (votes[static_cast<int>(Decision::child)] == *most) return Decision::child;
  if (std::ranges::count(votes, *most) > 1) return std::nullopt;
  return static_cast<Decision>(most - votes.begin());
}

/// "female 2, bad 1"
std::string in_words(const Votes& votes) {
  std::vector<std::string> counts;
  for (const auto& [name, decision] : decision_names) {
    if (const int count = votes[static_cast<int>(decision)])
      counts.push_back(fmt::format("{} {}", name, count));
  }
  return join(counts);
}

void record(const Votes& votes, Sample& sample, Reviewed& reviewed) {
  const std::optional<Decision> winner = winner_of(votes);
  set_review(sample, winner, in_words(votes));
  set_flag(sample, Flag::reviewers_disagree, !winner);
  reviewed.ties += !winner;
  const Label label = label_of(winner);
  if (label == Label::unknown) return;

  set_flag(sample, Flag::wrong_label, false);
  set_flag(sample, Flag::copies_disagree, false);
  ++(label == sample.label ? reviewed.confirmed : reviewed.relabelled);
  if (label != sample.label) relabel(sample, label);
}

Selection select_by_review(Dataset dataset) {
  for (Sample& sample : dataset.samples) {
    // Reviewers can bring back what was set aside for its face or as a copy, but not a known minor.
    if (is_confirmed(sample) && !has_reason(sample, Reason::minor)) bring_back(sample);
  }
  set_aside_rejected(dataset.samples);
  Selection selection{.omitted = dataset.omitted};
  for (Sample& sample : dataset.samples) {
    (is_set_aside(sample) ? selection.aside : selection.kept).push_back(std::move(sample));
  }
  return selection;
}

void check_distinct(const std::vector<fs::path>& files) {
  std::set<fs::path> seen;
  for (const fs::path& file : files) {
    if (!seen.insert(fs::weakly_canonical(file)).second)
      throw UsageError("{} is given twice, and would vote twice", file);
  }
}

}  // namespace

Reviewed apply_decisions(const fs::path& dataset, const DatasetOptions& dataset_options,
                         const std::vector<fs::path>& files) {
  check_distinct(files);
  Dataset loaded = load_dataset({dataset}, dataset_options);
  Reviewed reviewed;
  std::vector<Votes> votes(loaded.samples.size(), Votes(std::size(decision_names)));
  const DecisionReader reader(dataset, loaded.samples);
  for (const fs::path& file : files) {
    const Decisions decisions = reader.read(file);
    reviewed.unmatched += decisions.unmatched;
    for (const auto& [row, decision] : decisions.by_row) ++votes[row][static_cast<int>(decision)];
  }
  for (std::size_t row = 0; row < votes.size(); ++row) {
    if (std::ranges::max(votes[row]) > 0) record(votes[row], loaded.samples[row], reviewed);
  }
  reviewed.agreement = fleiss_kappa(votes);
  reviewed.selection = select_by_review(std::move(loaded));
  return reviewed;
}

}  // namespace anfe
