#include "anfe/model/recipe_file.hpp"

#include <algorithm>

#include "anfe/base/json_fields.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/embed/embedder.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/model/json_forms.hpp"
#include "classifier_named.hpp"

namespace anfe {
namespace {

constexpr int recipe_format = 1;

/// It becomes a part of keys such as "dlib/mean/200".
std::string rule_at(const Json& object, const std::string& fallback) {
  std::string rule = text_at(object, "rule", fallback);
  if (rule.empty() || rule.size() > 64 ||
      rule.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") != std::string::npos)
    throw Error("'rule' takes 1 to 64 lower-case letters, digits, '-', '_' and '.'");
  return rule;
}

bool has_head(const Recipe& recipe, const std::string& embedder, const std::string& rule) {
  return std::ranges::any_of(
      recipe.heads, [&](const HeadRecipe& head) { return head.embedder == embedder && head.rule == rule; });
}

void read_heads(const Json& entry, const WeightsStore& store, Recipe& recipe) {
  check_keys(entry, {"embedders", "classifier", "rule", "parameters"});
  const ClassifierKind kind = classifier_named(text_at(entry, "classifier", ""));
  const std::string classifier(kind.name), rule = rule_at(entry, classifier);
  if (rule == papers_rule && classifier != papers_rule)
    throw Error("the rule name 'mean' belongs to the classifier 'mean'");
  const auto parameters = json_as<Parameters>(entry.value("parameters", Json::object()));
  kind.check(parameters);

  const std::vector<std::string> embedders = names_at(entry, "embedders");
  if (embedders.empty()) throw Error("it names no 'embedders'");
  for (const std::string& embedder : embedders) {
    if (join(embedders_in(embedder), "+") != embedder) throw Error("'{}' has a stray '+'", embedder);
    check_embedder_names(embedders_in(embedder), store);
    if (has_head(recipe, embedder, rule))
      throw Error("{}/{} is listed twice; give one a 'rule' name of its own", embedder, rule);
    recipe.heads.push_back({embedder, rule, classifier, parameters});
  }
}

void read_ensemble(const Json& entry, Recipe& recipe) {
  check_keys(entry, {"rule", "ballot", "members", "shortcut"});
  EnsembleRecipe ensemble{rule_at(entry, ""),
                          named(ballot_names, text_at(entry, "ballot", "log-odds"), "ballot").value};
  ensemble.shortcut = number_at(entry, "shortcut", 1, 0.5, 1);
  for (const std::string& key : names_at(entry, "members")) {
    const Method member = parse_method(key);
    if (!member.size.is_all() || !member.train_dataset.empty() ||
        !has_head(recipe, member.embedder, member.rule))
      throw Error("the member {} is not the EMBEDDER/RULE of any head", key);
    ensemble.members.push_back(member);
  }
  if (ensemble.members.size() < 2) throw Error("it needs two or more 'members'");
  if (std::ranges::count(recipe.ensembles, ensemble.rule, &EnsembleRecipe::rule) > 0)
    throw Error("'{}' is listed twice", ensemble.rule);
  recipe.ensembles.push_back(std::move(ensemble));
}

/// Says which entry was at fault.
void for_each_entry(const Json& recipe, const char* key, const std::function<void(const Json&)>& read) {
  int number = 0;
  for (const Json& entry : list_at(recipe, key)) {
    with_context(fmt::format("'{}', entry {}", key, ++number), [&] {
      if (!entry.is_object()) throw Error("it is not an object in {{braces}}");
      read(entry);
    });
  }
}

Recipe recipe_from_json(const Json& json, const WeightsStore& store) {
  check_format(json, recipe_format);
  check_keys(json, {"format", "detectors", "align", "sizes", "heads", "ensembles", "any_embedder"});
  Recipe recipe{.detectors = names_at(json, "detectors"),
                .takes_any_embedder = json.value("any_embedder", false)};
  for (const std::string& name : recipe.detectors) check_name(detector_kinds(), name, "detector");
  if (json.contains("align"))
    recipe.alignment = named(alignment_names, text_at(json, "align", ""), "alignment").value;
  for (const Json& size : list_at(json, "sizes"))
    recipe.sizes.push_back(parse_size(size.is_string() ? size.get<std::string>() : to_text(size)));
  for_each_entry(json, "heads", [&](const Json& entry) { read_heads(entry, store, recipe); });
  for_each_entry(json, "ensembles", [&](const Json& entry) { read_ensemble(entry, recipe); });
  if (recipe.heads.empty()) throw Error("it has no 'heads'");
  return recipe;
}

/// An embedder that a recipe with a fixed list has is meant for that one. Any other goes to the open recipes.
void find_place_for(const std::string& embedder, std::vector<Recipe>& recipes) {
  const auto lists_it = [&](const Recipe& recipe) {
    return !recipe.takes_any_embedder && std::ranges::count(recipe.embedders(), embedder) > 0;
  };
  if (std::ranges::any_of(recipes, lists_it)) return;
  if (std::ranges::none_of(recipes, &Recipe::takes_any_embedder)) {
    throw UsageError(
        "`embedder` chooses among a recipe's own, and '{}' is not in {}; the recipe anfe takes any", embedder,
        join(names_of(recipes)));
  }
  for (Recipe& recipe : recipes) {
    if (recipe.takes_any_embedder) recipe.add_embedder(embedder);
  }
}

void keep_embedders(std::vector<Recipe>& recipes, const std::vector<std::string>& asked) {
  const std::vector<std::string> names = distinct_embedders(asked);
  for (const std::string& name : names) find_place_for(name, recipes);
  for (Recipe& recipe : recipes) {
    Recipe kept = recipe.for_embedders(names);
    if (kept.heads.empty()) {
      throw UsageError("`embedder` leaves nothing of the recipe {}; choose from {}", recipe.name,
                       join(recipe.embedders()));
    }
    recipe = std::move(kept);
  }
}

}  // namespace

std::string to_string(const Recipe& recipe) { return to_text(as_json(recipe)); }

fs::path recipe_file(const std::string& name) {
  if (name.find('/') != std::string::npos || name.ends_with(".json")) return name;
  struct Shipped {
    std::string name;
    fs::path file;
  };
  std::vector<Shipped> shipped;
  for (const fs::directory_entry& file : list_folder(shipped_folder() / "recipes"))
    shipped.push_back({file.path().stem(), file});
  return named(shipped, name, "recipe").file;
}

std::vector<Recipe> load_recipes(const std::vector<std::string>& names, const PipelineOptions& pipeline) {
  const WeightsStore store(pipeline.weights);
  std::vector<Recipe> recipes;
  for (const std::string& name : names) {
    const fs::path file = recipe_file(name);
    Recipe recipe =
        read_json(file, "recipe", [&](const Json& json) { return recipe_from_json(json, store); });
    recipe.name = printable(file.stem().native());
    if (find_named(recipes, recipe.name))
      throw UsageError("two recipes are named '{}'; rename one file", recipe.name);
    recipes.push_back(std::move(recipe));
  }
  if (pipeline.embedders && !recipes.empty()) keep_embedders(recipes, *pipeline.embedders);
  return recipes;
}

}  // namespace anfe
