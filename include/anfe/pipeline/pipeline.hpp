#pragma once

#include <functional>
#include <map>
#include <memory>

#include "anfe/base/progress.hpp"
#include "anfe/dataset/dataset.hpp"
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

class Stages;

/// Read, decode, detect, choose, align and embed, on all cores and through the cache. A run that finds
/// everything in the cache loads no network.
class Pipeline {
 public:
  /// Downloads the weights that it lacks.
  explicit Pipeline(const PipelineOptions& options);
  ~Pipeline();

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

  /// By stage: "read", "decode", "detect", "align" and each embedder's name.
  std::map<std::string, StageTime> times() const;

 private:
  std::unique_ptr<Stages> stages_;
};

}  // namespace anfe
