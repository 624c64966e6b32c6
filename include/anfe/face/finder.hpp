#pragma once

#include <memory>
#include <string>
#include <vector>

#include "anfe/base/names.hpp"
#include "anfe/face/detector.hpp"

namespace anfe {

/// Which of an image's faces to use. `one` is the paper's rule: several faces reject the image.
enum class FaceRule { one, central, largest, all };
inline constexpr Named<FaceRule> face_rule_names[] = {{"one", FaceRule::one},
                                                      {"central", FaceRule::central},
                                                      {"largest", FaceRule::largest},
                                                      {"all", FaceRule::all}};

enum class Status { ok, no_face, several_faces, too_small, unreadable, too_large };
inline constexpr Named<Status> status_names[] = {{"ok", Status::ok},
                                                 {"no_face", Status::no_face},
                                                 {"several_faces", Status::several_faces},
                                                 {"too_small", Status::too_small},
                                                 {"unreadable", Status::unreadable},
                                                 {"too_large", Status::too_large}};

inline std::string to_string(Status status) { return name_in(status_names, status); }

struct Detection {
  Status status = Status::ok;
  std::string reason;       ///< empty if ok
  std::string detector;     ///< the one that decided
  std::vector<Face> faces;  ///< the chosen ones, largest first; empty unless ok
};

/// Tries detectors in order until one finds a face, and applies the acceptance rule. Thread-safe.
class FaceFinder {
 public:
  FaceFinder(const std::vector<std::string>& detectors, const FaceLimits& limits, const WeightsStore& store);

  /// Faces may lie at any angle. If memory runs out, the status is `too_large`.
  Detection find(const Image& image, FaceRule rule) const;

  /// The least that any of the detectors tells.
  Locates locates() const { return locates_; }

  /// The detectors, their weights' digests and the limits: all that decides the result.
  Json settings() const;

 private:
  struct Entry {
    std::string name;
    WeightsFile weights;
    std::unique_ptr<Detector> detector;
  };

  Detection try_detectors(const Image& image, FaceRule rule) const;
  Detection choose(std::vector<Face> faces, FaceRule rule, cv::Size image) const;

  std::vector<Entry> detectors_;
  FaceLimits limits_;
  Locates locates_ = Locates::landmarks;
};

/// The least that any of these detectors tells. A wrong name throws.
Locates least_located(const std::vector<std::string>& detectors);

}  // namespace anfe
