#include "anfe/model/method_set.hpp"

#include <algorithm>

#include "anfe/evaluate/metrics.hpp"

namespace anfe {

double cast_ballot(Ballot ballot, double log_odds) {
  if (ballot == Ballot::vote) return label_of_score(log_odds) == Label::female ? 1 : -1;
  return ballot == Ballot::probability ? 2 * probability_of(log_odds) - 1 : log_odds;
}

bool Ensemble::takes_shortcut(double first_log_odds) const {
  return is_cascade() && probability_of(std::abs(first_log_odds)) >= shortcut;
}

const Head* MethodSet::find_head(const Method& method) const { return find_method(heads, method); }
const Ensemble* MethodSet::find_ensemble(const Method& method) const {
  return find_method(ensembles, method);
}

const Ensemble* MethodSet::cascade() const {
  const Ensemble* largest = nullptr;
  for (const Ensemble& ensemble : ensembles) {
    if (ensemble.is_cascade() && (!largest || largest->method.size < ensemble.method.size))
      largest = &ensemble;
  }
  return largest;
}

std::vector<Method> MethodSet::methods() const {
  std::vector<Method> list(heads.size());
  std::ranges::transform(heads, list.begin(), &Head::method);
  for (const Ensemble& ensemble : ensembles) {
    if (find_ensemble(ensemble.method) == &ensemble) list.push_back(ensemble.method);
  }
  return list;
}

double MethodSet::held_out_accuracy(const Method& method) const {
  const Ensemble* ensemble = find_ensemble(method);
  return ensemble ? ensemble->held_out_accuracy : find_head(method)->held_out_accuracy;
}

std::vector<std::string> MethodSet::embedders() const {
  std::vector<std::string> list(heads.size());
  std::ranges::transform(heads, list.begin(), [](const Head& head) { return head.method.embedder; });
  return distinct_embedders(list);
}

std::vector<std::string> MethodSet::embedders_of(const Method& method) const {
  return find_ensemble(method) ? for_method(method).embedders() : embedders_in(method.embedder);
}

MethodSet MethodSet::for_embedders(const std::vector<std::string>& names) const {
  MethodSet kept;
  std::ranges::copy_if(heads, std::back_inserter(kept.heads),
                       [&](const Head& head) { return has_all_embedders(names, head.method.embedder); });
  for (const Ensemble& ensemble : ensembles) {
    const bool possible =
        std::ranges::all_of(ensemble.members, [&](const Method& member) { return kept.find_head(member); });
    if (possible && !kept.find_ensemble(ensemble.method)) kept.ensembles.push_back(ensemble);
  }
  return kept;
}

MethodSet MethodSet::for_method(const Method& method) const {
  const Ensemble* ensemble = find_ensemble(method);
  if (!ensemble) return {.heads = {*find_head(method)}};
  MethodSet kept{.ensembles = {*ensemble}};
  for (const Method& member : ensemble->members) kept.heads.push_back(*find_head(member));
  return kept;
}

bool rests_on_substitute(const Method& method, const MethodSet& methods,
                         const std::vector<EmbedderIdentity>& embedders) {
  return std::ranges::any_of(methods.embedders_of(method), [&](const std::string& name) {
    return named(embedders, name, "embedder").substitute;
  });
}

}  // namespace anfe
