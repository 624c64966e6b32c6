#pragma once

#include "anfe/classify/json_forms.hpp"
#include "anfe/model/model.hpp"
#include "anfe/model/overlap.hpp"
#include "anfe/pipeline/json_forms.hpp"

// What model files and results files share.
namespace anfe {

template <>
struct JsonForm<Ballot> : NamedForm<ballot_names> {};

/// As its key.
template <>
struct JsonForm<Method> {
  static Json write(const Method& method) { return method.key(); }
  static Method read(const Json& json) { return parse_method(json.get<std::string>()); }
};

// A recipe is recorded as a recipe file with one embedder in each head.

template <>
struct JsonForm<HeadRecipe> {
  static Json write(const HeadRecipe& head) {
    return {{"embedders", Json::array({head.embedder})},
            {"classifier", head.classifier},
            {"rule", head.rule},
            {"parameters", as_json(head.parameters)}};
  }
  static HeadRecipe read(const Json& json) {
    return {.embedder = json.at("embedders").at(0),
            .rule = json.at("rule"),
            .classifier = json.at("classifier"),
            .parameters = json_as<Parameters>(json.at("parameters"))};
  }
};

template <>
struct JsonForm<EnsembleRecipe> {
  static void fields(auto& field, auto& ensemble) {
    field("rule", ensemble.rule);
    field("ballot", ensemble.ballot);
    field("members", ensemble.members);
    field.unless("shortcut", ensemble.shortcut, 1.0);
  }

  /// The members have no size.
  static Json write(const EnsembleRecipe& ensemble) {
    Json json = fields_as_json(ensemble);
    json["members"].clear();
    for (const Method& member : ensemble.members)
      json["members"].push_back(member.embedder + "/" + member.rule);
    return json;
  }
};

template <>
struct JsonForm<Recipe> {
  static void fields(auto& field, auto& recipe) {
    field("detectors", recipe.detectors);
    field("sizes", recipe.sizes);
    field("align", recipe.alignment);
    field("heads", recipe.heads);
    field.unless_empty("ensembles", recipe.ensembles);
  }
};

template <>
struct JsonForm<NetworkTraining> {
  static void fields(auto& field, auto& network) {
    field("parameters", network.parameters);
    field("training", network.report);
  }
};

template <>
struct JsonForm<ModelSettings> {
  static void fields(auto& field, auto& settings) {
    field.include(settings.embedding);
    field.optional("sizes", settings.sizes);
    field.optional("seed", settings.seed);
    field.optional("repeats", settings.repeats);
    field.optional("version", settings.version);
    field.unless_empty("classifier", settings.classifier);
    field.by_name("recipe", settings.recipe);
    field("network", settings.network);
  }

  /// A model that records no settings is not given the defaults as its own.
  static Json write(const ModelSettings& settings) {
    return settings.version.empty() ? Json::object() : fields_as_json(settings);
  }
};

}  // namespace anfe
