#pragma once

#include <memory>
#include <string>
#include <vector>

#include "anfe/base/names.hpp"
#include "anfe/face/detector.hpp"

namespace anfe {

/// Tries detectors in order until one finds a face, and applies the acceptance rule. Thread-safe.
class FaceFinder {
 public:
  FaceFinder(const std::vector<std::string>& detectors, const FaceLimits& limits, const WeightsStore& store);

  /// Faces may lie at any angle. If memory runs out, the status is `too_large`.
  Detection find(const Image& image, FaceSelection selection) const;

  /// Takes a face that the user gives, in place of a search. If it lacks landmarks and the detectors tell
  /// them, it gets theirs, or failing that an average face's.
  Detection take_given(const Image& image, const Face& face, double min_size) const;

  /// The least that any of the detectors tells.
  Locates locates() const { return locates_; }

  DetectionSettings settings() const;

 private:
  struct Entry {
    std::string name;
    WeightsFile weights;
    std::unique_ptr<Detector> detector;
  };

  Detection try_detectors(const Image& image, FaceSelection selection) const;
  Face with_landmarks(const Image& image, const Face& face) const;
  Detection choose(std::vector<Face> faces, FaceSelection selection, cv::Size image) const;

  std::vector<Entry> detectors_;
  FaceLimits limits_;
  Locates locates_ = Locates::landmarks;
};

/// The least that any of these detectors tells. A wrong name throws.
Locates least_located(const std::vector<std::string>& detectors);

}  // namespace anfe
