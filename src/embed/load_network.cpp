#include "load_network.hpp"

#include "neural_embedder.hpp"

namespace anfe {

Network load_network(const WeightsFile& weights, const NetworkDescription& description,
                     const EmbedderOptions& options) {
  const cv::Size size = description.crop.size;
  const Shape input = description.pixels.shape(options.batch > 1 ? any_size : 1, size.width, size.height);
  if (description.architecture.empty() || weights.path.extension() == ".onnx")
    return {weights.read(), weights.path, input, options.engine};
  return {build_graph(weights, description), weights.path, input, options.engine, weights.path};
}

}  // namespace anfe
