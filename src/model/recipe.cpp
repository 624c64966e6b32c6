#include "anfe/model/recipe.hpp"

#include "anfe/train/networks.hpp"
#include "classifier_named.hpp"

namespace anfe {

std::vector<std::string> Recipe::embedders() const {
  std::vector<std::string> list(heads.size());
  std::ranges::transform(heads, list.begin(), &HeadRecipe::embedder);
  return distinct_embedders(list);
}

Recipe Recipe::for_embedders(const std::vector<std::string>& names) const {
  Recipe kept = *this;
  std::erase_if(kept.heads, [&](const HeadRecipe& head) { return !has_all_embedders(names, head.embedder); });
  for (EnsembleRecipe& ensemble : kept.ensembles)
    std::erase_if(ensemble.members,
                  [&](const Method& member) { return !has_all_embedders(names, member.embedder); });
  std::erase_if(kept.ensembles, [](const EnsembleRecipe& ensemble) { return ensemble.members.size() < 2; });
  return kept;
}

void Recipe::add_embedder(const std::string& embedder) {
  for (HeadRecipe head : std::vector(heads)) {
    const auto has_its_rule = [&](const HeadRecipe& other) { return other.rule == head.rule; };
    const auto is_there = [&](const HeadRecipe& other) {
      return has_its_rule(other) && other.embedder == embedder;
    };
    if (std::ranges::any_of(heads, is_there)) continue;
    head.embedder = embedder;
    const auto after_its_rule = std::find_if(heads.rbegin(), heads.rend(), has_its_rule).base();
    heads.insert(after_its_rule, head);
  }
  for (EnsembleRecipe& ensemble : ensembles) {
    if (std::ranges::count(ensemble.members, embedder, &Method::embedder) == 0)
      ensemble.members.push_back({embedder, ensemble.members.front().rule});
  }
}

PipelineOptions Recipe::fill(PipelineOptions pipeline) const {
  if (pipeline.detectors.empty()) pipeline.detectors = detectors;
  if (!pipeline.alignment) pipeline.alignment = alignment;
  pipeline.embedders = embedders();
  return pipeline;
}

void Recipe::limit_epochs(int epochs) {
  for (HeadRecipe& head : heads) {
    if (is_network(head.classifier)) head.parameters.set("epochs", std::int64_t{epochs});
  }
}

Recipe standard_recipe(const std::vector<std::string>& embedders, const std::string& classifier) {
  const std::vector<std::string> rules =
      distinct_names({papers_rule, "whitened", std::string(classifier_named(classifier).name)});
  const std::vector<std::string> names = distinct_names(embedders);
  Recipe recipe;
  for (const std::string& rule : rules) {
    EnsembleRecipe ensemble{rule};
    for (const std::string& name : names) {
      recipe.heads.push_back({.embedder = name, .rule = rule, .classifier = rule});
      ensemble.members.push_back({name, rule});
    }
    if (rule != papers_rule && names.size() > 1) recipe.ensembles.push_back(ensemble);
  }
  return recipe;
}

}  // namespace anfe
