#include "neural_embedder.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "anfe/base/parallel.hpp"
#include "anfe/face/landmarks.hpp"
#include "load_network.hpp"

namespace anfe {
namespace {

constexpr Named<std::string (*)(std::string_view, const NetworkDescription&)> architectures[] = {
    {"anfenet", build_anfenet},
    {"dlib-resnet", build_dlib_resnet},
    {"vgg16", build_vgg},
    {"vgg19", build_vgg},
    {"clip", build_clip},
    {"dinov2", build_dinov2},
    {"siglip", build_siglip},
    {"vit", build_vit},
    {"dinov2-small", build_dinov2_small},
    {"siglip-base", build_siglip_base}};

/// Two outputs that sum to 1 are probabilities; any others are logits.
float log_odds(float female, float male) {
  if (female < 0 || male < 0 || std::abs(female + male - 1) > 0.02F) return female - male;
  return std::log(std::max(female, 1e-12F) / std::max(male, 1e-12F));
}

/// A half for the least sure faces. It fades to 0 at `limit`, so that a small change of a face never makes
/// its embedding jump.
float share_of_mirror_image(const Embedding& embedding, double limit) {
  const double length = cv::norm(embedding);
  return length > 0 ? std::clamp(1 - std::abs(embedding.front()) / length / limit, 0.0, 0.5) : 0;
}

bool needs_predictor(const NetworkDescription& description, const EmbedderOptions& options) {
  return description.crop.landmarks && (description.crop.refine || options.located == Locates::box);
}

class NeuralEmbedder : public Embedder {
 public:
  NeuralEmbedder(const CatalogueEntry& entry, const WeightsStore& store, const EmbedderOptions& options)
      : description_(entry, options),
        weights_(store.fetch(entry)),
        identity_{entry.name, description_.fingerprint(weights_, options), weights_.sha256,
                  weights_.substitute, portable_definition(entry)},
        network_([this, options] { return load_network(weights_, description_, options); }),
        threads_(options.engine.threads) {
    if (needs_predictor(description_, options)) {
      const WeightsFile landmarks = store.fetch(store.entry("dlib-landmarks"));
      predictor_.emplace(landmarks);
      identity_.substitute = identity_.substitute || landmarks.substitute;
    }
  }

  EmbedderIdentity identity() const override { return identity_; }

  void load() const override {
    parallel_for(predictor_ ? 2 : 1, threads_, [&](std::size_t task) {
      if (task == 0) network_.get();
      if (task == 1) predictor_->load();
    });
  }

  cv::Mat crop(const Image& image, const Face& face) const override {
    Face located = face;
    if (predictor_ && (description_.crop.refine || !face.landmarks))
      located.landmarks = predictor_->predict(image, face);
    cv::Mat picture = cut_out(image, located, description_.crop);
    if (description_.mirror) cv::flip(picture, picture, 1);
    return picture;
  }

  std::vector<Embedding> embed(std::span<const cv::Mat> crops) const override {
    std::vector<Embedding> embeddings = run(crops);
    if (description_.mirror_if_unsure == 0) return embeddings;
    for (std::size_t i = 0; i < crops.size(); ++i) {
      const float share = share_of_mirror_image(embeddings[i], description_.mirror_if_unsure);
      if (share == 0) continue;
      cv::Mat mirrored;
      cv::flip(crops[i], mirrored, 1);
      const Embedding second = run({&mirrored, 1}).front();
      std::ranges::transform(embeddings[i], second, embeddings[i].begin(),
                             [&](float own, float other) { return std::lerp(own, other, share); });
    }
    return embeddings;
  }

 private:
  std::vector<Embedding> run(std::span<const cv::Mat> crops) const {
    const Network& network = network_.get();
    const std::size_t batch = network.takes_batches() ? crops.size() : 1;
    std::vector<Embedding> embeddings;
    for (std::size_t first = 0; first < crops.size(); first += batch) {
      const auto outputs = network.run(description_.pixels.to_tensor(crops.subspan(first, batch)));
      if (description_.output >= outputs.size())
        throw Error("{}: it has only {}; 'output' counts from 0", network.source(),
                    count_of(outputs.size(), "output"));
      const std::span<const float> values = outputs[description_.output];
      const std::size_t width = values.size() / batch;
      for (std::size_t face = 0; face < batch; ++face)
        embeddings.push_back(embedding_of(values.subspan(face * width, width)));
    }
    return embeddings;
  }

  Embedding embedding_of(std::span<const float> values) const {
    const std::optional<BaselineOutputs>& baseline = description_.baseline;
    if (values.empty()) throw Error("{}: its output is empty", weights_.path);
    if (!baseline) return {values.begin(), values.end()};
    if (values.size() != baseline->count) {
      throw Error("{}: its output has {} values a face, and the catalogue's 'outputs' names {}",
                  weights_.path, values.size(), baseline->count);
    }
    return {log_odds(values[baseline->female], values[baseline->male])};
  }

  NetworkDescription description_;
  WeightsFile weights_;
  EmbedderIdentity identity_;
  Lazy<Network> network_;
  int threads_;
  std::optional<LandmarkPredictor> predictor_;
};

}  // namespace

std::string build_graph(const WeightsFile& weights, const NetworkDescription& description) {
  return load_weights(weights.path, [&](std::string_view bytes) {
    return named(architectures, description.architecture, "architecture").value(bytes, description);
  });
}

std::vector<std::string> weights_needed_by(const std::string& name, const WeightsStore& store,
                                           const EmbedderOptions& options) {
  if (!store.has(name)) return {};
  if (needs_predictor({store.entry(name), options}, options)) return {name, "dlib-landmarks"};
  return {name};
}

std::unique_ptr<Embedder> make_neural_embedder(const CatalogueEntry& entry, const WeightsStore& store,
                                               const EmbedderOptions& options) {
  return std::make_unique<NeuralEmbedder>(entry, store, options);
}

}  // namespace anfe
