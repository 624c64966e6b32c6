// The model file; docs/formats.md describes it.
#include <algorithm>

#include "anfe/base/json_fields.hpp"
#include "anfe/experiment/model.hpp"

namespace anfe {
namespace {

/// The paper's averages stand under `average`, as in the authors' files, and only their calibration under
/// `rules`.
bool is_papers_rule(const Method& method) { return method.rule == "mean"; }

void add_rules(Json& json, const Rules& rules) {
  for (const Head& head : rules.heads) {
    const std::string size = to_string(head.method.size);
    Json entry = {{"classifier", head.kind}, {"held_out_accuracy", rounded(head.held_out_accuracy, 6)}};
    if (head.slope) entry["slope"] = *head.slope;
    Json& embedder = json[head.method.embedder];
    if (is_papers_rule(head.method)) {
      embedder["average"][size] = head.classifier->to_json();
    } else {
      entry.update(head.classifier->to_json());
    }
    embedder["rules"][head.method.rule][size] = std::move(entry);
  }
  for (const Blend& blend : rules.blends) {
    Json members = Json::array();
    for (const Method& member : blend.members) members.push_back(member.key());
    Json entry = {{"ballot", name_in(ballot_names, blend.ballot)},
                  {"members", members},
                  {"weights", blend.weights},
                  {"bias", blend.bias},
                  {"held_out_accuracy", rounded(blend.held_out_accuracy, 6)}};
    if (blend.is_cascade()) entry["shortcut"] = blend.shortcut;
    json[ensemble_name][blend.method.rule][to_string(blend.method.size)].push_back(std::move(entry));
  }
}

Json model_to_json(const Model& model) {
  Json json = {{"format", file_format}, {"settings", model.settings}};
  for (const EmbedderIdentity& embedder : model.embedders) json[embedder.name] = to_json(embedder);
  add_rules(json, model.rules);
  for (const Rules& repeat : model.repeats) add_rules(json["repeats"].emplace_back(Json::object()), repeat);
  json["training"] = to_json(model.training);
  if (model.box_model) json["box_model"] = model_to_json(*model.box_model);
  return json;
}

const Json::object_t& entries_of(const Json& parent, const char* key) {
  static const Json::object_t none;
  return parent.contains(key) ? parent[key].get_ref<const Json::object_t&>() : none;
}

Head read_head(const Method& method, const Json& entry, const Json& parameters) {
  return with_context(method.key(), [&] {
    Head head{method, entry.value("classifier", "mean")};
    head.classifier = classifier_named(head.kind).from_json(parameters);
    if (entry.contains("slope")) head.slope = entry["slope"].get<double>();
    if (head.slope && *head.slope <= 0) throw Error("the slope is not positive");
    head.held_out_accuracy = entry.value("held_out_accuracy", 0.0);
    return head;
  });
}

void read_heads(const std::string& name, const Json& embedder, Rules& rules) {
  for (const auto& [size, averages] : entries_of(embedder, "average")) {
    // The authors' script leaves empty lists at sizes that it did not reach.
    if (averages.at("female").empty() && averages.at("male").empty()) continue;
    const Json calibration = embedder.value(Json::json_pointer("/rules/mean") / size, Json::object());
    rules.heads.push_back(read_head({name, "mean", parse_size(size)}, calibration, averages));
  }
  for (const auto& [rule, sizes] : entries_of(embedder, "rules")) {
    for (const auto& [size, entry] : sizes.get_ref<const Json::object_t&>()) {
      const Method method{name, rule, parse_size(size)};
      if (!is_papers_rule(method)) rules.heads.push_back(read_head(method, entry, entry));
    }
  }
}

Blend read_blend(const Method& method, const Json& entry, const Rules& rules) {
  Blend blend{.method = method,
              .ballot = named(ballot_names, entry.at("ballot").get<std::string>(), "ballot").value,
              .weights = entry.at("weights"),
              .bias = entry.at("bias"),
              .held_out_accuracy = entry.value("held_out_accuracy", 0.0),
              .shortcut = number_at(entry, "shortcut", 1, 0.5, 1)};
  for (const std::string& key : entry.at("members").get<std::vector<std::string>>()) {
    blend.members.push_back(parse_method(key));
    if (!rules.find_head(blend.members.back()))
      throw Error("{} needs {}, which is absent", method.key(), key);
  }
  if (blend.members.empty() || blend.members.size() != blend.weights.size())
    throw Error("{} needs a weight for each member", method.key());
  return blend;
}

Rules read_rules(const Json& json) {
  Rules rules;
  for (const auto& [name, embedder] : json.get_ref<const Json::object_t&>()) {
    if (name != ensemble_name && embedder.is_object()) read_heads(lower_case(name), embedder, rules);
  }
  for (const auto& [rule, sizes] : entries_of(json, ensemble_name.c_str())) {
    for (const auto& [size, entries] : sizes.get_ref<const Json::object_t&>()) {
      for (const Json& entry : entries)
        rules.blends.push_back(read_blend({ensemble_name, rule, parse_size(size)}, entry, rules));
    }
  }
  return rules;
}

}  // namespace

Model model_from_json(const Json& json) {
  check_format(json);
  Model model{.rules = read_rules(json)};
  model.settings = json.value("settings", Json::object());
  if (model.rules.heads.empty()) throw Error("it holds no averages");
  with_model_defaults({}, model);  // so that a damaged setting is reported with the file's name
  for (const std::string& name : model.rules.embedders())
    model.embedders.push_back(identity_from_json(name, json.value(name, Json::object())));
  if (json.contains("repeats"))
    std::ranges::transform(json["repeats"], std::back_inserter(model.repeats), read_rules);
  if (json.contains("training")) model.training = training_record_from_json(json["training"]);
  if (json.contains("box_model"))
    model.box_model = std::make_shared<Model>(model_from_json(json["box_model"]));
  return model;
}

Model read_model(const fs::path& path) {
  Model model = read_json(path, "model", model_from_json);
  model.source = path;
  return model;
}

void write_model(const fs::path& path, const Model& model) {
  const std::string text = to_indented_text(model_to_json(model));
  if (text.size() > max_json_bytes) {
    throw Error("{}: the model would have {}, too much to read again; build fewer sizes or embedders", path,
                size_in_words(text.size()));
  }
  // An average of few faces is close to one person's embedding.
  write_file(path, text, Access::owner);
}

}  // namespace anfe
