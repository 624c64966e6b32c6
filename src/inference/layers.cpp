#include "anfe/inference/layers.hpp"

#include "anfe/base/names.hpp"
#include "anfe/inference/graph.hpp"
#include "anfe/inference/safetensors.hpp"

namespace anfe {
namespace {

/// The convolutions in each of the last three blocks. The first two blocks have two.
constexpr Named<int> vgg_depths[] = {{"vgg16", 3}, {"vgg19", 4}};

std::string add_layer(GraphBuilder& graph, const Layer& layer, const std::string& x) {
  if (layer.kind == Layer::Kind::dropout) return x;
  if (layer.kind == Layer::Kind::pooling)
    return graph.add("MaxPool", {x}, {{"kernel_shape", Shape{2, 2}}, {"strides", Shape{2, 2}}});
  const std::string weights = graph.weights(layer.weights), bias = graph.weights(layer.bias);
  const std::string sums =
      layer.kind == Layer::Kind::convolution
          ? graph.add("Conv", {x, weights, bias}, {{"pads", Shape{1, 1, 1, 1}}})
          : graph.add("Gemm", {graph.add("Flatten", {x}), weights, bias}, {{"transB", 1}});
  return layer.kind == Layer::Kind::output ? sums : graph.add("Relu", {sums});
}

}  // namespace

std::string to_onnx(const Layers& layers, const Shape& input) {
  GraphBuilder graph(input);
  std::string x = GraphBuilder::input();
  for (const Layer& layer : layers) x = add_layer(graph, layer, x);
  return graph.finish(graph.add("Flatten", {x}));
}

Layers read_vgg(std::string_view safetensors, std::string_view architecture) {
  const Safetensors file(safetensors);
  const int depth = named(vgg_depths, architecture, "architecture").value;
  Layers layers;
  std::int64_t before = 3;
  int position = 0;  // torchvision counts the ReLUs and the poolings too
  for (const std::int64_t channels : {64, 128, 256, 512, 512}) {
    for (int i = 0; i < (channels < 256 ? 2 : depth); ++i, position += 2) {
      layers.push_back({Layer::Kind::convolution,
                        file.read(fmt::format("features.{}.weight", position), {channels, before, 3, 3}),
                        file.read(fmt::format("features.{}.bias", position), {channels})});
      before = channels;
    }
    layers.push_back({Layer::Kind::pooling});
    ++position;
  }
  return layers;
}

}  // namespace anfe
