#pragma once

#include <functional>
#include <memory>

#include "anfe/dataset/dataset.hpp"
#include "anfe/pipeline/outcome.hpp"
#include "anfe/pipeline/settings.hpp"

namespace anfe {

/// One image for the pipeline: the sample's file, unless the `image` is given.
struct InputImage {
  Sample sample;
  Image image;
  std::optional<Face> face;  ///< in place of a search
};

struct ProcessedImage {
  Sample sample;
  Outcome outcome;
  std::vector<std::vector<Embedding>> embeddings;  ///< by embedder, then by face
};

class Stages;

/// Read, decode, detect, choose, align and embed, on all cores and through the cache. A run that finds
/// everything in the cache loads no network. Thread-safe.
class Pipeline {
 public:
  /// Downloads the weights that it lacks.
  explicit Pipeline(const PipelineOptions& options);
  ~Pipeline();

  std::vector<EmbedderIdentity> embedders() const;

  /// Without those of a dataset.
  EmbeddingSettings settings() const;

  /// Gives the next image, or nothing at the end.
  using Next = std::function<std::optional<InputImage>()>;

  /// Gets each result on a worker thread, with the decoded image on request. What it returns is run in
  /// the images' order, one at a time.
  using Sink =
      std::function<Delivery(const ProcessedImage& result, const std::function<const Image&()>& image)>;

  /// One image, on the calling thread.
  void process(InputImage input, const Sink& sink) const;

  /// `count` is for the progress bar; 0 if it is not known.
  void run(const Next& next, std::size_t count, const Sink& sink) const;

  /// `pixels` is empty, or has an entry for each sample.
  void run(std::span<const Sample> samples, const Sink& sink, std::span<const cv::Mat> pixels = {}) const;

  StageTimes times() const;

 private:
  std::unique_ptr<Stages> stages_;
};

}  // namespace anfe
