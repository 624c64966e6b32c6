#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "anfe/base/names.hpp"
#include "anfe/face/face.hpp"

// What a search for faces is told, and what it finds.
namespace anfe {

/// The paper's thresholds. A detection below either is not a face.
struct FaceLimits {
  double min_score = 0.8;  ///< detectors without a probability use a threshold of their own
  double min_size = 40;    ///< the box's longer side, in pixels

  /// In an image under 120 px, a face that spans a third of it needs only 30 px. Not the paper's rule.
  bool allow_thumbnails = false;

  /// A second network must agree that a detection is a face, and no object.
  bool check_faces = true;

  double min_size_in(cv::Size image) const {
    const double third = std::max(image.width, image.height) / 3.0;
    return allow_thumbnails ? std::min(min_size, std::max(30.0, third)) : min_size;
  }
};

/// Which of an image's faces to use. `one` is the paper's rule: several faces reject the image.
enum class FaceSelection { one, central, largest, all };
inline constexpr Named<FaceSelection> face_selection_names[] = {{"one", FaceSelection::one},
                                                                {"central", FaceSelection::central},
                                                                {"largest", FaceSelection::largest},
                                                                {"all", FaceSelection::all}};

enum class Status { ok, no_face, several_faces, too_small, unreadable, too_large };
inline constexpr Named<Status> status_names[] = {{"ok", Status::ok},
                                                 {"no_face", Status::no_face},
                                                 {"several_faces", Status::several_faces},
                                                 {"too_small", Status::too_small},
                                                 {"unreadable", Status::unreadable},
                                                 {"too_large", Status::too_large}};

inline std::string to_string(Status status) { return name_in(status_names, status); }
inline std::ostream& operator<<(std::ostream& stream, Status status) { return stream << to_string(status); }

struct Detection {
  Status status = Status::ok;
  std::string reason;       ///< empty if ok
  std::string detector;     ///< the one that decided
  std::vector<Face> faces;  ///< the chosen ones, largest first; empty unless ok
};

struct DetectorWeights {
  std::string name;
  std::string sha256;
  bool substitute = false;

  bool operator==(const DetectorWeights&) const = default;
};

/// All that decides which faces are found.
struct DetectionSettings {
  std::vector<std::string> detectors;
  FaceLimits limits;
  std::vector<DetectorWeights> weights;  ///< of those detectors that have any
};

}  // namespace anfe
