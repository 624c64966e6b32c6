#include "anfe/model/model.hpp"

#include <algorithm>
#include <set>

namespace anfe {
namespace {

/// The members decide in their order.
struct Rank {
  SetSize size;
  bool is_whole_cascade;
  bool is_default_rule;
  bool is_ensemble;
  double held_out_accuracy;

  auto operator<=>(const Rank&) const = default;
};

Rank rank_of(const Method& method, const Model& model) {
  const Ensemble* ensemble = model.methods.find_ensemble(method);
  const bool reads_all_embedders = model.methods.embedders_of(method).size() == model.embedders.size();
  return {.size = method.size,
          .is_whole_cascade = ensemble && ensemble->is_cascade() && reads_all_embedders,
          .is_default_rule = method.rule == model.settings.classifier,
          .is_ensemble = ensemble != nullptr,
          .held_out_accuracy = model.methods.held_out_accuracy(method)};
}

/// "ensemble" stands for the rule of any ensemble.
bool has_rule(const Method& method, const std::string& rule) {
  return method.rule == rule || (rule == ensemble_name && method.embedder == ensemble_name);
}

UsageError no_such_method(const Model& model) {
  std::set<std::string> rules;
  std::set<SetSize> sizes;
  for (const Method& method : model.methods.methods()) {
    rules.insert(method.rule);
    sizes.insert(method.size);
  }
  if (!model.methods.ensembles.empty()) rules.insert(ensemble_name);
  std::vector<std::string> size_names(sizes.size());
  std::ranges::transform(sizes, size_names.begin(), [](SetSize size) { return to_string(size); });
  return UsageError("{} has no such rule and size; its rules are {}, and its sizes {}", model.name,
                    join({rules.begin(), rules.end()}), join(size_names));
}

}  // namespace

Method best_method(const Model& model, const std::string& rule, std::optional<SetSize> size) {
  std::vector<Method> candidates = model.methods.methods();
  if (!rule.empty())
    std::erase_if(candidates, [&](const Method& method) { return !has_rule(method, lower_case(rule)); });
  if (size) std::erase_if(candidates, [&](const Method& method) { return method.size != *size; });
  if (candidates.empty()) throw no_such_method(model);
  return *std::ranges::max_element(candidates, {},
                                   [&](const Method& method) { return rank_of(method, model); });
}

}  // namespace anfe
