#include "anfe/pipeline/json_forms.hpp"

#include "anfe/base/json_fields.hpp"

namespace anfe {
namespace {

Face face_from_json(const Json& record) {
  const auto box = record.at("box").get<std::array<float, 4>>();
  Face face{.box = {box[0], box[1], box[2], box[3]},
            .score = record.at("score"),
            .style = record.value("square_box", false) ? BoxStyle::square : BoxStyle::tall,
            .turns = integer_at(record, "rotation", 0, 0, 270) / 90};
  if (record.contains("landmarks")) {
    const auto values = record["landmarks"].get<std::array<float, 10>>();
    face.landmarks.emplace();
    for (std::size_t i = 0; i < 5; ++i) (*face.landmarks)[i] = {values[2 * i], values[2 * i + 1]};
  }
  return face;
}

}  // namespace

Json JsonForm<std::vector<FaceSelection>>::write(const std::vector<FaceSelection>& selections) {
  std::vector<std::string> names;
  names.reserve(selections.size());
  for (const FaceSelection selection : selections) names.push_back(name_in(face_selection_names, selection));
  return join(names, " or ");
}

std::vector<FaceSelection> JsonForm<std::vector<FaceSelection>>::read(const Json& json) {
  std::vector<FaceSelection> selections;
  for (const std::string_view word : split(json.get_ref<const std::string&>(), " ")) {
    if (word != "or") selections.push_back(named(face_selection_names, word, "face selection").value);
  }
  return selections;
}

Json JsonForm<StatusCounts>::write(const StatusCounts& counts) {
  Json json = Json::object();
  for (const auto& [name, status] : status_names) {
    if (status != Status::ok) json[name] = counts.of(status);
  }
  return json;
}

StatusCounts JsonForm<StatusCounts>::read(const Json& json) {
  StatusCounts counts;
  for (const auto& [name, count] : json.items())
    counts.add(named(status_names, name, "status").value, json_as<std::size_t>(count));
  return counts;
}

Json JsonForm<EmbedderIdentity>::write(const EmbedderIdentity& identity) {
  Json json = fields_as_json(identity);
  if (!identity.description.empty()) json["description"] = Json::parse(identity.description);
  return json;
}

EmbedderIdentity JsonForm<EmbedderIdentity>::read(const Json& json) {
  EmbedderIdentity identity;
  FieldReader(json).include(identity);
  if (json.contains("description")) identity.description = to_text(json["description"]);
  return identity;
}

Json JsonForm<StageTimes>::write(const StageTimes& times) {
  Json json = Json::object();
  for (const auto& [stage, time] : times) {
    json[stage] = {{"count", time.count},
                   {"seconds", rounded(time.seconds, 4)},
                   {"milliseconds_each", rounded(time.milliseconds_each(), 4)}};
  }
  return json;
}

StageTimes JsonForm<StageTimes>::read(const Json& json) {
  StageTimes times;
  for (const auto& [stage, time] : json.items()) times[stage] = {count_at(time, "count"), time.at("seconds")};
  return times;
}

void add_face(Json& record, const Face& face, bool in_full) {
  const cv::Rect box = face.box_in_pixels();
  record["box"] = {box.x, box.y, box.width, box.height};
  record["score"] = rounded(face.score, 4);
  if (face.turns != 0) record["rotation"] = 90 * face.turns;
  if (!in_full) return;
  if (face.style == BoxStyle::square) record["square_box"] = true;
  if (!face.landmarks) return;
  Json& points = record["landmarks"] = Json::array();
  for (const cv::Point2f& point : *face.landmarks) {
    points.push_back(rounded(point.x, 1));
    points.push_back(rounded(point.y, 1));
  }
}

void add_outcome(Json& record, const Outcome& outcome) {
  const Detection& detection = outcome.detection;
  if (!outcome.digest.empty()) record["digest"] = outcome.digest;
  record["status"] = to_string(detection.status);
  if (!outcome.ok()) record["reason"] = detection.reason;
  if (!detection.detector.empty()) record["detector"] = detection.detector;
  if (!detection.faces.empty()) add_face(record, detection.faces.front(), true);
}

Outcome outcome_from_json(const Json& record) {
  Outcome outcome{record.value("digest", ""),
                  {named(status_names, record.at("status").get<std::string>(), "status").value,
                   record.value("reason", ""), record.value("detector", "")}};
  // No face is looked for where only other tools are scored.
  if (outcome.ok() && record.contains("box")) outcome.detection.faces = {face_from_json(record)};
  return outcome;
}

}  // namespace anfe
