#pragma once

#include <mutex>

#include "anfe/embed/embedder.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/pipeline/cache.hpp"
#include "anfe/pipeline/pipeline.hpp"

namespace anfe {

/// What all images of a run share: the detectors, the embedders, the cache and the clocks. Thread-safe.
class Stages {
 public:
  explicit Stages(const PipelineOptions& given);

  bool is_on_demand(std::size_t embedder) const;

  /// Loads the networks that every face needs side by side, the first time that it is called.
  void load_embedders();

  void add_time(const std::string& stage, std::size_t count, const Stopwatch& watch);
  StageTimes times() const;

  const PipelineOptions options;  ///< with nothing left unset but `faces`
  const WeightsStore store;
  const FaceFinder finder;
  std::vector<std::unique_ptr<Embedder>> embedders;
  Cache cache;

  /// For cache keys: all but the image that decides a stage's result.
  const std::string finder_key;
  std::vector<std::string> embedder_keys;

 private:
  std::once_flag loading_;
  mutable std::mutex times_mutex_;
  StageTimes times_;
};

}  // namespace anfe
