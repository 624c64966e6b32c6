#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "anfe/dataset/dataset.hpp"
#include "anfe/pipeline/cache.hpp"
#include "anfe/pipeline/options.hpp"
#include "anfe/pipeline/outcome.hpp"

namespace anfe {

struct ProcessedImage {
  Sample sample;
  Outcome outcome;
  std::vector<std::vector<Embedding>> embeddings;  ///< by embedder, then by face
};

/// The work that one stage really did; what came from the cache is not in it.
struct StageTime {
  std::size_t count = 0;
  double seconds = 0;  ///< added up over all threads
};

/// Read, decode, detect, choose, align and embed, on all cores and through the cache. A run that finds
/// everything in the cache loads no network.
class Pipeline {
 public:
  /// Downloads the weights that it lacks.
  explicit Pipeline(const PipelineOptions& options);

  std::vector<EmbedderIdentity> embedders() const;

  /// All that decides the results, for the files that record them.
  Json settings() const;

  /// Gives the next image, or nothing at the end.
  using Source = std::function<std::optional<Sample>()>;

  /// Gets each result on a worker thread, with the decoded image on request. What it returns is run in
  /// the source's order, one at a time.
  using Sink =
      std::function<Delivery(const ProcessedImage& result, const std::function<const Image&()>& image)>;

  void run(const Source& source, const Sink& sink);

  /// The same for a list, with a progress bar.
  void run(const std::vector<Sample>& samples, const Sink& sink);

  /// Told an embedder's position and the vectors of the embedders before it, says whether the face still
  /// needs that one. If not, its vector may stay empty. Called from many threads.
  std::function<bool(std::size_t embedder, const ProcessedImage& so_far, std::size_t face)> still_needs;

  /// By stage: "read", "decode", "detect", "align" and each embedder's name.
  std::map<std::string, StageTime> times() const;

 private:
  class Job;

  void add_time(const std::string& stage, std::size_t count, const Stopwatch& watch);
  void load_networks();
  void embed_missing(std::vector<Job>& jobs);

  PipelineOptions options_;
  WeightsStore store_;
  FaceFinder finder_;
  std::string finder_key_;
  std::vector<std::unique_ptr<Embedder>> embedders_;
  std::vector<std::string> embedder_keys_;
  Cache cache_;
  std::once_flag loading_;
  mutable std::mutex times_mutex_;
  std::map<std::string, StageTime> times_;
};

}  // namespace anfe
