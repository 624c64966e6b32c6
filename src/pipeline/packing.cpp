#include "packing.hpp"

#include <cstring>

namespace anfe {
namespace {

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

Face face_of(const std::vector<float>& v) {
  Face face{.box = {v[0], v[1], v[2], v[3]},
            .score = v[4],
            .style = static_cast<BoxStyle>(v[5]),
            .turns = static_cast<int>(v[6])};
  if (v.size() > 7)
    face.landmarks = {{{v[7], v[8]}, {v[9], v[10]}, {v[11], v[12]}, {v[13], v[14]}, {v[15], v[16]}}};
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
  const Json json = Json::parse(text);
  Detection detection{named(status_names, json[0].get<std::string>(), "status").value, json[1], json[2]};
  for (const Json& face : json[3]) detection.faces.push_back(face_of(face.get<std::vector<float>>()));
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
