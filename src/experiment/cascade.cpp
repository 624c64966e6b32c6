#include "anfe/experiment/cascade.hpp"

namespace anfe {
namespace {

/// A score's last digits depend on the faces that it is computed with. A face this near to the shortcut gets
/// all its vectors, so that none is ever missing.
constexpr double log_odds_margin = 1e-3;

}  // namespace

Rules with_members_on_demand(Rules rules) {
  const Blend* cascade = rules.cascade();
  if (!cascade) return rules;
  const Method& first = cascade->members.front();
  Rules kept = rules.for_embedders(parts_of(first.embedder));
  kept.blends = {*cascade};
  for (const Method& member : cascade->members) {
    if (kept.find_head(member)) continue;
    kept.heads.push_back(*rules.find_head(member));
    kept.heads.back().on_demand = true;
  }
  return kept;
}

OnDemand on_demand_for(const Rules& rules) {
  if (std::ranges::none_of(rules.heads, &Head::on_demand)) return {};
  const Blend cascade = *rules.cascade();
  const Rules first = rules.for_method(cascade.members.front());
  std::vector<std::string> later = rules.embedders();
  later.erase(later.begin(), later.begin() + std::ssize(first.embedders()));
  const auto is_unsure = [cascade, first](const ProcessedImage& so_far, std::size_t face) {
    const double sureness = std::abs(score_face(first, so_far, face));
    return !cascade.takes_shortcut(std::max(0.0, sureness - log_odds_margin));
  };
  return {later, is_unsure};
}

double score_face(const Rules& rules, const ProcessedImage& processed, std::size_t face) {
  Matrices matrices;
  for (const std::string& name : rules.embedders()) {
    const Embedding& vector = processed.embeddings[matrices.size()][face];
    matrices[name] = Matrix::Map(vector.data(), 1, std::ssize(vector));
  }
  return apply_rules(rules, matrices, {0}, 1).back().log_odds[0];
}

}  // namespace anfe
