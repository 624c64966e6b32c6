#pragma once

#include <map>

#include "anfe/pipeline/options.hpp"

namespace anfe {

/// All that decided a dataset's embeddings but the embedders, for the files that record it.
struct EmbeddingSettings {
  DetectionSettings detection;
  Alignment alignment = Alignment::own;
  Precision precision = Precision::fp32;
  Device device = Device::cpu;
  std::vector<std::string> datasets;  ///< their last names; full paths stay out of files that are shared
  std::vector<FaceSelection> faces;   ///< two, if the datasets have different defaults
  std::string split;
  std::optional<int> fold;
  bool given_faces = false;  ///< a manifest gave the place of some faces, or of all
};

// For cache keys.
std::string to_string(const DetectionSettings& settings);
std::string to_string(const EmbeddingSettings& settings);

/// Throws if `options` ask for other faces or crops than those that stored embeddings were made from.
void check_options_agree(const EmbeddingSettings& stored, const PipelineOptions& options);

/// The work that one stage really did; what came from the cache is not in it.
struct StageTime {
  std::size_t count = 0;
  double seconds = 0;  ///< added up over all threads

  double milliseconds_each() const { return 1000 * seconds / std::max<std::size_t>(count, 1); }
};

/// By stage: "read", "decode", "detect", "align" and each embedder's name.
using StageTimes = std::map<std::string, StageTime>;

}  // namespace anfe
