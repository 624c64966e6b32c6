#include "anfe/face/finder.hpp"

#include <algorithm>

namespace anfe {
namespace {

float total_score(const Detection& detection) {
  float total = 0;
  for (const Face& face : detection.faces) total += face.score;
  return total;
}

bool found_a_face(const Detection& detection) {
  return detection.status == Status::ok || detection.status == Status::several_faces;
}

}  // namespace

Locates least_located(const std::vector<std::string>& detectors) {
  Locates least = Locates::landmarks;
  for (const std::string& name : detectors)
    least = std::max(least, named(detector_kinds(), name, "detector").locates);
  if (least == Locates::nothing && detectors.size() > 1)
    throw UsageError("the detector 'none' cannot be combined with others");
  return least;
}

FaceFinder::FaceFinder(const std::vector<std::string>& detectors, const FaceLimits& limits,
                       const WeightsStore& store)
    : limits_(limits), locates_(least_located(detectors)) {
  for (const std::string& name : detectors) {
    const DetectorKind& kind = named(detector_kinds(), name, "detector");
    const WeightsFile weights = kind.has_weights ? store.fetch(store.entry(name)) : WeightsFile();
    detectors_.push_back({std::string(kind.name), weights, kind.make(weights)});
  }
}

Detection FaceFinder::find(const Image& image, FaceRule rule) const {
  Detection upright{Status::no_face, "no face was found"};
  bool saw_any = false;
  for (const Entry& entry : detectors_) {
    std::vector<Face> faces = entry.detector->detect(image, 0, limits_);
    if (faces.empty()) continue;
    Detection detection = choose(std::move(faces), rule, image.size);
    detection.detector = entry.name;
    if (found_a_face(detection)) return detection;
    if (!saw_any) upright = std::move(detection);
    saw_any = true;
  }
  if (saw_any) return upright;

  for (const Entry& entry : detectors_) {
    Detection best = upright;
    for (const int turns : {1, 3, 2}) {
      Detection turned = choose(entry.detector->detect(image, turns, limits_), rule, image.size);
      turned.detector = entry.name;
      if (turned.status == Status::several_faces) return turned;
      if (total_score(turned) > total_score(best)) best = std::move(turned);
    }
    if (found_a_face(best)) return best;
  }
  return upright;
}

Detection FaceFinder::choose(std::vector<Face> faces, FaceRule rule, cv::Size image) const {
  if (rule == FaceRule::central) {
    const cv::Point2f centre(image.width / 2.0F, image.height / 2.0F);
    std::erase_if(faces, [&](const Face& face) { return !face.box.contains(centre); });
    std::ranges::stable_sort(faces, {},
                             [&](const Face& face) { return cv::norm(centre_of(face.box) - centre); });
  } else {
    std::ranges::stable_sort(faces, std::greater(), [](const Face& face) { return face.box.area(); });
  }
  if (faces.empty()) return {Status::no_face, "no face covers the centre"};

  const double min_size = limits_.min_size_in(image);
  const float largest = std::ranges::max(faces, {}, &Face::size).size();
  std::erase_if(faces, [&](const Face& face) { return face.size() < min_size; });
  if (faces.empty()) {
    return {Status::too_small, fmt::format("the face has {} px, below the minimum of {:.4g}",
                                           static_cast<int>(largest), min_size)};
  }
  if (rule == FaceRule::one && faces.size() > 1)
    return {Status::several_faces, fmt::format("{} faces were found", faces.size())};
  if (rule != FaceRule::all) faces.resize(1);
  return {.faces = std::move(faces)};
}

Json FaceFinder::settings() const {
  Json settings = {
      {"detectors", names_of(detectors_)}, {"min_score", limits_.min_score}, {"min_size", limits_.min_size}};
  if (limits_.allow_thumbnails) settings["allow_thumbnails"] = true;
  settings["detector_weights"] = Json::object();
  for (const Entry& entry : detectors_) {
    if (entry.weights.sha256.empty()) continue;
    settings["detector_weights"][entry.name] = {{"sha256", entry.weights.sha256},
                                                {"substitute", entry.weights.substitute}};
  }
  return settings;
}

}  // namespace anfe
