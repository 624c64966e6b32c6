#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/base/parallel.hpp"
#include "anfe/embed/embedding.hpp"
#include "anfe/face/detection.hpp"
#include "anfe/inference/precision.hpp"
#include "anfe/weights/options.hpp"

namespace anfe {

inline const std::vector<std::string> default_detectors = {"retinaface", "centerface"};
inline const std::vector<std::string> default_embedders = {"dlib", "arcface", "facenet512"};

/// In GB.
inline constexpr double default_cache_limit = 5, least_cache_limit = 0.001, greatest_cache_limit = 100'000;

struct ProcessedImage;

/// Embedders that are loaded and run only for the faces that need them. The other faces' embeddings may stay
/// empty.
struct OnDemand {
  std::vector<std::string> embedders;

  /// Sees the embeddings of the embedders that stand before. Called from many threads.
  std::function<bool(const ProcessedImage& so_far, std::size_t face)> is_needed;
};

/// How images become embeddings. What is unset or empty may be filled in by a model, and else has a default.
struct PipelineOptions {
  std::vector<std::string> detectors;
  std::optional<std::vector<std::string>> embedders;
  std::optional<FaceSelection> faces;  ///< default: `one`, but `central` where a dataset says so
  std::optional<double> min_score;     ///< this and the next three are those of `FaceLimits`
  std::optional<double> min_size;
  bool allow_thumbnails = false;
  bool check_faces = true;
  std::optional<Alignment> alignment;
  WeightsOptions weights;
  Precision precision = Precision::fp32;
  Device device = Device::cpu;
  int batch = 0;   ///< images whose faces go through a network together; 0 chooses by the device
  fs::path cache;  ///< empty: the user's cache folder
  std::optional<bool> use_cache;  ///< default: yes, but a `Predictor` only with a `cache` folder
  std::optional<double>
      cache_limit;  ///< in GB. The cache remembers it; at first it is `default_cache_limit`.
  int jobs = available_cores();

  // ANFE sets these itself.
  OnDemand on_demand;
  std::function<bool(const ProcessedImage& detected)> needs_embeddings;  ///< if empty, every image does
  bool hash_pictures = false;                                            ///< give each outcome its `picture`

  /// The one embedder gives pixels. They go to a scratch file, and neither to a matrix nor to the cache.
  bool pictures_on_disk = false;

  FaceLimits limits() const;

  /// Empty if nothing is to be kept.
  fs::path cache_folder() const;
};

/// Throws `UsageError` for a number that is out of range.
void check_options(const PipelineOptions& options);

}  // namespace anfe
