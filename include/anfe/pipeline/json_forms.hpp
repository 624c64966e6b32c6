#pragma once

#include "anfe/base/numbers.hpp"
#include "anfe/dataset/json_forms.hpp"
#include "anfe/pipeline/outcome.hpp"
#include "anfe/pipeline/settings.hpp"

namespace anfe {

template <>
struct JsonForm<Alignment> : NamedForm<alignment_names> {};
template <>
struct JsonForm<Precision> : NamedForm<precision_names> {};
template <>
struct JsonForm<Device> : NamedForm<device_names> {};

/// "one", or "one or central".
template <>
struct JsonForm<std::vector<FaceSelection>> {
  static Json write(const std::vector<FaceSelection>& selections);
  static std::vector<FaceSelection> read(const Json& json);
};

/// The count for each status but `ok`.
template <>
struct JsonForm<StatusCounts> {
  static Json write(const StatusCounts& counts);
  static StatusCounts read(const Json& json);
};

template <>
struct JsonForm<EmbedderIdentity> {
  static void fields(auto& field, auto& identity) {
    field.optional("fingerprint", identity.fingerprint);
    field.optional("weights_sha256", identity.weights);
    field.optional("substitute", identity.substitute);
  }

  // These add the `description`.
  static Json write(const EmbedderIdentity& identity);
  static EmbedderIdentity read(const Json& json);
};

template <>
struct JsonForm<DetectorWeights> {
  static void fields(auto& field, auto& weights) {
    field("sha256", weights.sha256);
    field("substitute", weights.substitute);
  }
};

template <>
struct JsonForm<DetectionSettings> {
  static void fields(auto& field, auto& settings) {
    field.optional("detectors", settings.detectors);
    field.optional("min_score", settings.limits.min_score);
    field.optional("min_size", settings.limits.min_size);
    field.unless("allow_thumbnails", settings.limits.allow_thumbnails, false);
    field.unless("check_faces", settings.limits.check_faces, true);
    field.by_name("detector_weights", settings.weights);
  }
};

template <>
struct JsonForm<EmbeddingSettings> {
  static void fields(auto& field, auto& settings) {
    field.include(settings.detection);
    field.optional("align", settings.alignment);
    field.optional("precision", settings.precision);
    field.optional("device", settings.device);
    field.optional("datasets", settings.datasets);
    field.unless_empty("faces", settings.faces);
    field.unless("given_faces", settings.given_faces, false);
    field.unless_empty("split", settings.split);
    field("fold", settings.fold);
  }
};

template <>
struct JsonForm<StageTimes> {
  static Json write(const StageTimes& times);
  static StageTimes read(const Json& json);
};

/// Adds `box` and `score` to a record. `in_full` adds what else is needed to cut the face out again.
void add_face(Json& record, const Face& face, bool in_full);

/// Adds the digest, the status, and the reason or the first face.
void add_outcome(Json& record, const Outcome& outcome);
Outcome outcome_from_json(const Json& record);

}  // namespace anfe
