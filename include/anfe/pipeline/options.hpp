#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "anfe/base/parallel.hpp"
#include "anfe/embed/embedder.hpp"
#include "anfe/face/finder.hpp"

namespace anfe {

inline const std::vector<std::string> default_detectors = {"retinaface", "centerface"};
inline const std::vector<std::string> default_embedders = {"dlib", "arcface", "facenet512"};

struct ProcessedImage;

/// Embedders that are loaded and run only for the faces that need them. The other faces' vectors may stay
/// empty.
struct OnDemand {
  std::vector<std::string> embedders;

  /// Sees the vectors of the embedders that stand before. Called from many threads.
  std::function<bool(const ProcessedImage& so_far, std::size_t face)> is_needed;
};

/// How images become vectors. What is unset or empty may be filled in by a model, and else has a default.
struct PipelineOptions {
  std::vector<std::string> detectors;
  std::optional<std::vector<std::string>> embedders;
  OnDemand on_demand;
  std::optional<FaceRule> faces;  ///< default: `one`, but `central` where a dataset says so
  FaceLimits limits;
  std::optional<Alignment> alignment;
  WeightsOptions weights;
  Precision precision = Precision::fp32;
  Device device = Device::cpu;
  int batch = 0;   ///< images whose faces go through a network together; 0 chooses by the device
  fs::path cache;  ///< empty: the user's cache folder
  bool use_cache = true;
  bool hash_pictures = false;  ///< give each outcome its `picture`
  int jobs = available_cores();

  /// Empty if nothing is to be kept.
  fs::path cache_folder() const;
};

}  // namespace anfe
