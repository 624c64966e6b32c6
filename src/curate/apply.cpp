#include "anfe/curate/apply.hpp"

#include <algorithm>
#include <set>

#include "anfe/curate/decisions.hpp"
#include "anfe/curate/marks.hpp"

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
  std::vector<std::string> parts;
  for (const auto& [name, decision] : decision_names) {
    if (const int count = votes[static_cast<int>(decision)])
      parts.push_back(fmt::format("{} {}", name, count));
  }
  return join(parts);
}

void record(const Votes& votes, Sample& sample, Reviewed& reviewed) {
  const std::optional<Decision> winner = winner_of(votes);
  sample.columns["votes"] = in_words(votes);
  sample.columns["review"] = winner ? name_in(decision_names, *winner) : "tie";
  set_flag(sample, flags::reviewers_disagree, !winner);
  reviewed.ties += !winner;
  const Label label = parse_label(sample.cell("review"));
  if (label == Label::unknown) return;

  set_flag(sample, flags::wrong_label, false);
  set_flag(sample, flags::copies_disagree, false);
  ++(label == sample.label ? reviewed.confirmed : reviewed.relabelled);
  if (label == sample.label) return;
  sample.columns["label_before"] = to_string(sample.label);
  sample.label = label;
  if (sample.columns.contains("p_female")) update_doubt(sample);
}

Selection set_aside_rejected(Dataset dataset) {
  for (Sample& sample : dataset.samples) {
    // Reviewers can bring back what was set aside for its face or as a copy, but not a known minor.
    if (is_confirmed(sample) && sample.cell("reason") != "minor") {
      for (const char* column : {"reason", "reason_detail", "duplicate_of"}) sample.columns.erase(column);
    }
    set_reason_from_review(sample);
  }
  set_aside_images_of_children(dataset.samples);
  Selection selection{.omitted = dataset.omitted};
  for (Sample& sample : dataset.samples) {
    (sample.cell("reason").empty() ? selection.kept : selection.aside).push_back(std::move(sample));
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

Reviewed apply_decisions(const fs::path& dataset, const DatasetOptions& parts,
                         const std::vector<fs::path>& files) {
  check_distinct(files);
  Dataset loaded = load_dataset({dataset}, parts);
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
  reviewed.selection = set_aside_rejected(std::move(loaded));
  return reviewed;
}

}  // namespace anfe
