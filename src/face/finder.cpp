#include "anfe/face/finder.hpp"

#include <algorithm>

#include "anfe/face/given.hpp"
#include "anfe/image/memory.hpp"
#include "face_check.hpp"
#include "placement.hpp"

namespace anfe {
namespace {

/// No detector finds a smaller face, however much the picture is enlarged.
constexpr double smallest_possible_face = 10;

/// Above this many pixels, the turned views of a picture whose faces are upright have half the detail.
constexpr int large_picture = 4'000'000;

/// Adds the faces that the other three quarter turns show.
void add_turned_faces(const Detector& detector, Pyramid& picture, Search search, std::vector<Face>& faces) {
  const bool seems_upright =
      !faces.empty() && std::ranges::all_of(faces, [](const Face& face) { return face.turns == 0; });
  if (seems_upright && picture.size().area() > large_picture) search.smallest_face *= 2;
  search.known = faces;
  std::vector<Face> turned;
  for (const int turns : {1, 3, 2}) {
    search.turns = turns;
    std::ranges::copy(detector.detect(picture, search), std::back_inserter(turned));
  }
  std::ranges::copy(drop_repeats(std::move(turned)), std::back_inserter(faces));
}

/// Upside down, a forehead or a chin can pass for a face. It then overlaps a surer one that lies otherwise.
std::vector<Face> without_parts_of_faces(const std::vector<Face>& faces) {
  std::vector<Face> kept;
  std::ranges::copy_if(faces, std::back_inserter(kept), [&](const Face& face) {
    return std::ranges::none_of(faces, [&](const Face& other) {
      return other.turns != face.turns && other.score > face.score &&
             3 * (other.box & face.box).area() > face.box.area();
    });
  });
  return kept;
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

Detection FaceFinder::find(const Image& image, FaceSelection selection) const try {
  return within_memory([&] { return try_detectors(image, selection); });
} catch (const TooLarge& error) {
  return {Status::too_large, error.what()};
}

Detection FaceFinder::take_given(const Image& image, const Face& face, double min_size) const try {
  Detection detection = check_given_face(face, image.size, min_size);
  if (detection.status == Status::ok && !face.landmarks && locates_ == Locates::landmarks)
    detection.faces = {within_memory([&] { return with_landmarks(image, face); })};
  return detection;
} catch (const TooLarge& error) {
  return {Status::too_large, error.what()};
}

Face FaceFinder::with_landmarks(const Image& image, const Face& face) const {
  for (const Entry& entry : detectors_) {
    if (const auto seen = with_detected_landmarks(*entry.detector, image, face)) return *seen;
  }
  return with_average_landmarks(face);
}

Detection FaceFinder::try_detectors(const Image& image, FaceSelection selection) const {
  Pyramid picture(image);
  const Search search{.min_score = limits_.min_score,
                      .smallest_face = std::max(limits_.min_size_in(image.size), smallest_possible_face),
                      .only_centre = selection == FaceSelection::central};
  Detection rejection{Status::no_face,
                      search.only_centre ? "no face covers the centre" : "no face was found"};

  // Turned views alone are the last resort, after every detector has looked at the picture as it is.
  for (const bool as_it_is : {true, false}) {
    for (const Entry& entry : detectors_) {
      std::vector<Face> faces;
      if (as_it_is) faces = entry.detector->detect(picture, search);
      const bool may_have_more = !faces.empty() && !search.only_centre && !is_portrait(faces, image.size);
      if (!as_it_is || may_have_more) add_turned_faces(*entry.detector, picture, search, faces);
      if (limits_.check_faces && locates_ != Locates::nothing)
        std::erase_if(faces, [&](const Face& face) { return !looks_like_a_face(picture, face); });
      if (faces.empty()) continue;

      Detection detection = choose(without_parts_of_faces(faces), selection, image.size);
      detection.detector = entry.name;
      if (found_a_face(detection)) return detection;
      if (rejection.status == Status::no_face) rejection = std::move(detection);
    }
    if (rejection.status != Status::no_face) break;
  }
  return rejection;
}

Detection FaceFinder::choose(std::vector<Face> faces, FaceSelection selection, cv::Size image) const {
  if (selection == FaceSelection::central) {
    std::ranges::stable_sort(
        faces, {}, [&](const Face& face) { return cv::norm(centre_of(face.box) - centre_of(image)); });
  } else {
    std::ranges::stable_sort(faces, std::greater(), [](const Face& face) { return face.box.area(); });
  }

  const double min_size = limits_.min_size_in(image);
  const float largest = std::ranges::max(faces, {}, &Face::size).size();
  std::erase_if(faces, [&](const Face& face) { return face.size() < min_size; });
  if (faces.empty()) {
    return {Status::too_small, fmt::format("the face has {} px, below the minimum of {:.4g}",
                                           static_cast<int>(largest), min_size)};
  }
  if (selection == FaceSelection::one && faces.size() > 1)
    return {Status::several_faces, fmt::format("{} faces were found", faces.size())};
  if (selection != FaceSelection::all) faces.resize(1);
  return {.faces = std::move(faces)};
}

DetectionSettings FaceFinder::settings() const {
  DetectionSettings settings{names_of(detectors_), limits_};
  for (const Entry& entry : detectors_) {
    if (!entry.weights.sha256.empty())
      settings.weights.push_back({entry.name, entry.weights.sha256, entry.weights.substitute});
  }
  return settings;
}

}  // namespace anfe
