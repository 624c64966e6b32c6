#include "anfe/pipeline/outcome.hpp"

#include <numeric>

#include "anfe/base/json_fields.hpp"

namespace anfe {

void add_face(Json& record, const Face& face, bool in_full) {
  const cv::Rect box(cv::Point(face.box.tl()), cv::Point(face.box.br()));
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
  if (outcome.ok()) outcome.detection.faces = {face_from_json(record)};
  return outcome;
}

Json StatusCounts::skipped() const {
  Json json = Json::object();
  for (const auto& [name, status] : status_names) {
    if (status != Status::ok) json[name] = of(status);
  }
  return json;
}

std::string StatusCounts::in_words() const {
  std::vector<std::string> reasons;
  for (const auto& [name, status] : status_names) {
    if (status != Status::ok && of(status) > 0) reasons.push_back(fmt::format("{} {}", of(status), name));
  }
  return fmt::format("{}, {} accepted{}", count_of(std::reduce(counts_.begin(), counts_.end()), "image"),
                     of(Status::ok), reasons.empty() ? "" : "; skipped: " + join(reasons));
}

StatusCounts count_statuses(std::span<const Outcome> outcomes) {
  StatusCounts counts;
  for (const Outcome& outcome : outcomes) counts.add(outcome.detection.status);
  return counts;
}

}  // namespace anfe
