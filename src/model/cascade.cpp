#include "anfe/model/cascade.hpp"

namespace anfe {
namespace {

/// A score's last digits depend on the faces that it is computed with. A face this near to the shortcut gets
/// all its vectors, so that none is ever missing.
constexpr double log_odds_margin = 1e-3;

}  // namespace

MethodSet with_members_on_demand(MethodSet methods) {
  const Ensemble* cascade = methods.cascade();
  if (!cascade) return methods;
  const Method& first = cascade->members.front();
  MethodSet kept = methods.for_embedders(embedders_in(first.embedder));
  kept.ensembles = {*cascade};
  for (const Method& member : cascade->members) {
    if (kept.find_head(member)) continue;
    kept.heads.push_back(*methods.find_head(member));
    kept.heads.back().on_demand = true;
  }
  return kept;
}

OnDemand on_demand_for(const MethodSet& methods) {
  if (std::ranges::none_of(methods.heads, &Head::on_demand)) return {};
  const Ensemble cascade = *methods.cascade();
  const MethodSet first = methods.for_method(cascade.members.front());
  std::vector<std::string> later = methods.embedders();
  later.erase(later.begin(), later.begin() + std::ssize(first.embedders()));
  const auto is_unsure = [cascade, first](const ProcessedImage& so_far, std::size_t face) {
    const double sureness = std::abs(score_face(first, so_far, face));
    return !cascade.takes_shortcut(std::max(0.0, sureness - log_odds_margin));
  };
  return {later, is_unsure};
}

std::vector<Scores> score_by_all(const MethodSet& methods, const ProcessedImage& processed,
                                 std::size_t face) {
  Matrices matrices;
  for (const std::string& name : methods.embedders()) {
    const Embedding& vector = processed.embeddings[matrices.size()][face];
    matrices[name] = Matrix::Map(vector.data(), 1, std::ssize(vector));
  }
  return score_methods(methods, matrices, {0}, 1);
}

double score_face(const MethodSet& methods, const ProcessedImage& processed, std::size_t face) {
  return score_by_all(methods, processed, face).back().log_odds.front();
}

}  // namespace anfe
