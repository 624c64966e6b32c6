#include "load_network.hpp"

#include "anfe/base/notes.hpp"
#include "calibration_faces.hpp"
#include "int8_cache.hpp"
#include "neural_embedder.hpp"

namespace anfe {
namespace {

NetworkFile read_network(const WeightsFile& weights, const NetworkDescription& description) {
  if (description.architecture.empty() || weights.path.extension() == ".onnx")
    return {weights.read(), weights.path};
  return {build_graph(weights, description), weights.path, weights.path};
}

void note_outcome(const fs::path& name, const Quantised& quantised) {
  if (quantised.sensitive_layers > 0)
    note("{}: {} layers stay in fp32, since int8 would move the embeddings too far", name,
         quantised.sensitive_layers);
  if (quantised.int8_layers == 0) {
    note("{}: no layer suits int8 on this processor, so it runs in fp32", name);
  } else {
    note("{}: {} layers run in int8, with a noise of {:.2f}%", name, quantised.int8_layers,
         100 * quantised.noise);
  }
}

/// Empty if none of its layers is in int8.
std::string int8_network(const WeightsFile& weights, const NetworkDescription& description,
                         const EmbedderOptions& options) {
  const std::string fingerprint = description.fingerprint(weights, options);
  if (std::optional<std::string> kept = read_int8_network(fingerprint)) return std::move(*kept);
  note("Quantising {}, which is needed only once", weights.path.filename());
  Quantised quantised = quantise(read_network(weights, description), description.output,
                                 calibration_faces(description), options.engine.threads);
  note_outcome(weights.path.filename(), quantised);
  keep_int8_network(fingerprint, quantised.onnx);
  return std::move(quantised.onnx);
}

}  // namespace

Network load_network(const WeightsFile& weights, const NetworkDescription& description,
                     const EmbedderOptions& options) {
  const cv::Size size = description.crop.size;
  const Shape input = description.pixels.shape(options.batch > 1 ? any_size : 1, size.width, size.height);
  EngineOptions engine = options.engine;
  if (engine.precision == Precision::int8) {
    std::string onnx = int8_network(weights, description, options);
    if (!onnx.empty()) return {std::move(onnx), weights.path, input, engine};
    engine.precision = Precision::fp32;
  }
  NetworkFile file = read_network(weights, description);
  return {std::move(file.onnx), file.source, input, engine, file.weights_file};
}

}  // namespace anfe
