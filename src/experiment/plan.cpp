#include "anfe/experiment/plan.hpp"

namespace anfe {

std::vector<std::string> Plan::embedders() const {
  std::vector<std::string> list(heads.size());
  std::ranges::transform(heads, list.begin(), &HeadPlan::embedder);
  return distinct_parts(list);
}

Plan Plan::for_embedders(const std::vector<std::string>& names) const {
  Plan kept = *this;
  std::erase_if(kept.heads, [&](const HeadPlan& head) { return !has_all_parts(names, head.embedder); });
  for (BlendPlan& blend : kept.blends)
    std::erase_if(blend.members,
                  [&](const Method& member) { return !has_all_parts(names, member.embedder); });
  std::erase_if(kept.blends, [](const BlendPlan& blend) { return blend.members.size() < 2; });
  return kept;
}

Plan standard_plan(const std::vector<std::string>& embedders, const std::string& classifier) {
  const std::vector<std::string> rules =
      distinct_names({"mean", "whitened", std::string(classifier_named(classifier).name)});
  const std::vector<std::string> names = distinct_names(embedders);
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

}  // namespace anfe
