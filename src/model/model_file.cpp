#include "anfe/model/model_file.hpp"

#include <algorithm>

#include "anfe/base/json_fields.hpp"
#include "anfe/base/output_files.hpp"
#include "anfe/model/json_forms.hpp"
#include "classifier_named.hpp"

namespace anfe {

template <>
struct JsonForm<PictureHash> {
  static Json write(const PictureHash& hash) { return to_string(hash); }
  static PictureHash read(const Json& json) { return parse_picture_hash(json.get_ref<const std::string&>()); }
};

template <>
struct JsonForm<TrainingRecord> {
  static void fields(auto& field, auto& record) {
    field("female", record.faces.female);
    field("male", record.faces.male);
    field("skipped", record.skipped);
    field("faces_without_person", record.faces_without_person);
    field.optional("faces_without_hash", record.faces_without_hash);
    field("images", record.images);
    field.optional("pictures", record.pictures);
    field("persons", record.persons);
    field.optional("numberings", record.numberings);
  }
};

namespace {

constexpr int model_format = 1;

/// The paper's averages stand under `average`, as in the authors' files, and only their calibration under
/// `rules`.
bool is_papers_rule(const Method& method) { return method.rule == papers_rule; }

void add_methods(Json& json, const MethodSet& methods) {
  for (const Head& head : methods.heads) {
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
  for (const Ensemble& ensemble : methods.ensembles) {
    Json entry = {{"ballot", as_json(ensemble.ballot)},
                  {"members", as_json(ensemble.members)},
                  {"weights", ensemble.weights},
                  {"bias", ensemble.bias},
                  {"held_out_accuracy", rounded(ensemble.held_out_accuracy, 6)}};
    if (ensemble.is_cascade()) entry["shortcut"] = ensemble.shortcut;
    json[ensemble_name][ensemble.method.rule][to_string(ensemble.method.size)].push_back(std::move(entry));
  }
}

Json model_to_json(const Model& model) {
  Json json = {{"format", model_format}, {"settings", as_json(model.settings)}};
  for (const EmbedderIdentity& embedder : model.embedders) json[embedder.name] = as_json(embedder);
  add_methods(json, model.methods);
  for (const MethodSet& repeat : model.repeats)
    add_methods(json["repeats"].emplace_back(Json::object()), repeat);
  json["training"] = as_json(model.training);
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

void read_heads(const std::string& name, const Json& embedder, MethodSet& methods) {
  for (const auto& [size, averages] : entries_of(embedder, "average")) {
    // The authors' script leaves empty lists at sizes that it did not reach.
    if (averages.at("female").empty() && averages.at("male").empty()) continue;
    const Json calibration = embedder.value(Json::json_pointer("/rules/mean") / size, Json::object());
    methods.heads.push_back(read_head({name, papers_rule, parse_size(size)}, calibration, averages));
  }
  for (const auto& [rule, sizes] : entries_of(embedder, "rules")) {
    for (const auto& [size, entry] : sizes.get_ref<const Json::object_t&>()) {
      const Method method{name, rule, parse_size(size)};
      if (!is_papers_rule(method)) methods.heads.push_back(read_head(method, entry, entry));
    }
  }
}

Ensemble read_ensemble(const Method& method, const Json& entry, const MethodSet& methods) {
  Ensemble ensemble{.method = method,
                    .ballot = json_as<Ballot>(entry.at("ballot")),
                    .weights = entry.at("weights"),
                    .bias = entry.at("bias"),
                    .held_out_accuracy = entry.value("held_out_accuracy", 0.0),
                    .shortcut = number_at(entry, "shortcut", 1, 0.5, 1)};
  for (const std::string& key : entry.at("members").get<std::vector<std::string>>()) {
    ensemble.members.push_back(parse_method(key));
    if (!methods.find_head(ensemble.members.back()))
      throw Error("{} needs {}, which is absent", method.key(), key);
  }
  if (ensemble.members.empty() || ensemble.members.size() != ensemble.weights.size())
    throw Error("{} needs a weight for each member", method.key());
  return ensemble;
}

MethodSet read_methods(const Json& json) {
  MethodSet methods;
  for (const auto& [name, embedder] : json.get_ref<const Json::object_t&>()) {
    if (name != ensemble_name && embedder.is_object()) read_heads(lower_case(name), embedder, methods);
  }
  for (const auto& [rule, sizes] : entries_of(json, ensemble_name.c_str())) {
    for (const auto& [size, entries] : sizes.get_ref<const Json::object_t&>()) {
      for (const Json& entry : entries)
        methods.ensembles.push_back(read_ensemble({ensemble_name, rule, parse_size(size)}, entry, methods));
    }
  }
  return methods;
}

TrainingRecord read_training(const Json& json) {
  auto record = json_as<TrainingRecord>(json);
  if (!json.contains("pictures")) record.faces_without_hash = record.faces.female + record.faces.male;
  record.put_in_order();
  return record;
}

Model model_from_json(const Json& json) {
  check_format(json, model_format);
  Model model{.settings = json_as<ModelSettings>(json.value("settings", Json::object())),
              .methods = read_methods(json)};
  if (model.methods.heads.empty()) throw Error("it holds no averages");
  for (const std::string& name : model.methods.embedders()) {
    model.embedders.push_back(json_as<EmbedderIdentity>(json.value(name, Json::object())));
    model.embedders.back().name = name;
  }
  if (json.contains("repeats"))
    std::ranges::transform(json["repeats"], std::back_inserter(model.repeats), read_methods);
  if (json.contains("training")) model.training = read_training(json["training"]);
  if (json.contains("box_model"))
    model.box_model = std::make_shared<Model>(model_from_json(json["box_model"]));
  return model;
}

}  // namespace

Model parse_model(std::string_view text, const std::string& name) {
  const Json json = parse_json(text, name);
  Model model = with_context(name + ": not a valid model", [&] { return model_from_json(json); });
  model.name = name;
  return model;
}

Model load_model(const fs::path& path) { return parse_model(read_file(path, max_json_bytes), path); }

void save_model(const fs::path& path, const Model& model) {
  check_replaceable(path, OutputKind::model);
  const std::string text = to_indented_text(model_to_json(model));
  if (text.size() > max_json_bytes) {
    throw Error("{}: the model would have {}, too much to read again; build fewer sizes or embedders", path,
                size_in_words(text.size()));
  }
  // An average of few faces is close to one person's embedding.
  write_file(path, text, Access::owner);
}

}  // namespace anfe
