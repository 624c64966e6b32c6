#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "anfe/embed/embedding.hpp"
#include "anfe/face/detector.hpp"
#include "anfe/inference/network.hpp"

namespace anfe {

/// Turns faces into vectors. Thread-safe.
class Embedder {
 public:
  virtual ~Embedder() = default;

  virtual EmbedderIdentity identity() const = 0;

  /// Loads the network now. Otherwise the first `embed` does.
  virtual void load() const {}

  /// The small picture that `embed` takes, so that the image can be let go before a batch is full.
  virtual cv::Mat crop(const Image& image, const Face& face) const = 0;

  virtual std::vector<Embedding> embed(std::span<const cv::Mat> crops) const = 0;
};

struct EmbedderOptions {
  Alignment alignment = Alignment::own;
  Locates located = Locates::landmarks;  ///< what every face of the run will have
  EngineOptions engine;
  int batch = 1;  ///< the most crops that one call of `embed` gets
};

/// The hand-crafted descriptors, the catalogue's embedders and baselines, and `hf:OWNER/NAME`. Downloads
/// weights if need be.
std::unique_ptr<Embedder> make_embedder(const std::string& name, const WeightsStore& store,
                                        const EmbedderOptions& options);

/// The catalogue entries whose weights `make_embedder` would fetch.
std::vector<std::string> weights_needed_by(const std::string& name, const WeightsStore& store,
                                           const EmbedderOptions& options);

/// Throws, with the valid names, unless each of `names` is an embedder or a baseline.
void check_embedder_names(const std::vector<std::string>& names, const WeightsStore& store);

}  // namespace anfe
