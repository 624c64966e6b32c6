#include "packing.hpp"

#include <cstring>

#include "anfe/base/json.hpp"

namespace anfe {
namespace {

/// Where a face's values stand. Its landmarks, if it has any, follow them.
enum Position { left, top, width, height, score, style, turns, first_landmark };

std::vector<float> values_of(const Face& face) {
  std::vector<float> values = {face.box.x,
                               face.box.y,
                               face.box.width,
                               face.box.height,
                               face.score,
                               static_cast<float>(face.style),
                               static_cast<float>(face.turns)};
  if (face.landmarks) {
    for (const cv::Point2f& point : *face.landmarks) values.insert(values.end(), {point.x, point.y});
  }
  return values;
}

Face face_of(const std::vector<float>& values) {
  Face face{.box = {values[left], values[top], values[width], values[height]},
            .score = values[score],
            .style = static_cast<BoxStyle>(values[style]),
            .turns = static_cast<int>(values[turns])};
  if (values.size() == first_landmark) return face;
  const float* coordinate = &values[first_landmark];
  for (cv::Point2f& point : face.landmarks.emplace()) {
    point.x = *coordinate++;
    point.y = *coordinate++;
  }
  return face;
}

}  // namespace

std::string pack(const Face& face) { return pack(values_of(face)); }

std::string pack(const Detection& detection) {
  Json faces = Json::array();
  for (const Face& face : detection.faces) faces.push_back(values_of(face));
  return to_text({to_string(detection.status), detection.reason, detection.detector, faces});
}

Detection unpack_detection(const std::string& text) {
  using Packed = std::tuple<std::string, std::string, std::string, std::vector<std::vector<float>>>;
  const auto [status, reason, detector, faces] = Json::parse(text).get<Packed>();
  Detection detection{named(status_names, status, "status").value, reason, detector};
  for (const std::vector<float>& face : faces) detection.faces.push_back(face_of(face));
  return detection;
}

std::string pack(const std::vector<float>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

std::vector<float> unpack_floats(std::string_view bytes) {
  std::vector<float> values(bytes.size() / sizeof(float));
  std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
  return values;
}

}  // namespace anfe
