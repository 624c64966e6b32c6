// dlib's face network, a ResNet of 29 convolutions, rebuilt for the inference engine, which runs it several
// times as fast as dlib does.
#include <algorithm>
#include <cstring>
#include <functional>

#include "anfe/model/graph.hpp"
#include "neural_embedder.hpp"

namespace anfe {
namespace {

/// A dlib file lists the layers from input to output, each as its type's name and then its parameters.
class LayerReader {
 public:
  explicit LayerReader(std::string_view bytes) : rest_(bytes) {}

  /// The parameters of the next layer of this type. `preamble` counts the integers before them.
  std::vector<float> next(std::string_view type, std::size_t count, int preamble = 0) {
    const std::string marker = fmt::format("\x01{:c}{}", type.size(), type);
    const std::size_t found = rest_.find(marker);
    take(found == std::string_view::npos ? found : found + marker.size());
    for (int i = 0; i < preamble + 1; ++i) integer();  // the last is the tensor's version
    std::uint64_t stored = 1;
    for (int side = 0; side < 4; ++side) stored *= integer();
    if (stored != count) throw Error("it is not dlib's face recognition network");
    std::vector<float> values(count);
    std::memcpy(values.data(), take(count * sizeof(float)).data(), count * sizeof(float));
    return values;
  }

 private:
  std::string_view take(std::size_t length) {
    if (length > rest_.size()) throw Error("it is cut off, or not dlib's face recognition network");
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return taken;
  }

  /// A count of bytes, then the bytes, lowest first.
  std::uint64_t integer() {
    const std::string_view bytes = take(take(1)[0] & 7);
    std::uint64_t value = 0;
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  std::string_view rest_;
};

class ResNet {
 public:
  explicit ResNet(std::string_view weights) : layers_(weights), graph_({any_size, 3, 150, 150}) {}

  std::string build() {
    std::string x = graph_.add("Relu", {convolve(GraphBuilder::input(), 3, 32, 7, 2)});
    x = graph_.add("MaxPool", {x}, {{"kernel_shape", Shape{3, 3}}, {"strides", Shape{2, 2}}});
    for (int block = 0; block < 3; ++block) x = keep_size(x);
    for (const auto& [width, further_blocks] : {std::pair{64, 3}, {128, 2}, {256, 2}, {256, 0}}) {
      x = halve(x, width);
      for (int block = 0; block < further_blocks; ++block) x = keep_size(x);
    }
    x = graph_.add("Flatten", {graph_.add("GlobalAveragePool", {x})});
    return graph_.finish(
        graph_.add("MatMul", {x, graph_.weights({{256, 128}, layers_.next("fc_2", 256 * 128, 2)})}));
  }

 private:
  /// A convolution with the affine layer after it folded in. dlib pads only at stride 1.
  std::string convolve(const std::string& x, int before, int after, int kernel, int stride) {
    const std::size_t per_filter = before * kernel * kernel;
    std::vector<float> filters = layers_.next("con_4", (per_filter + 1) * after);
    const std::vector<float> affine = layers_.next("affine_", 2 * after);
    std::vector<float> biases(filters.end() - after, filters.end());
    filters.resize(per_filter * after);
    for (int f = 0; f < after; ++f) {
      for (float& value : std::span(filters).subspan(f * per_filter, per_filter)) value *= affine[f];
      biases[f] = biases[f] * affine[f] + affine[after + f];
    }
    return graph_.add(
        "Conv",
        {x, graph_.weights({{after, before, kernel, kernel}, filters}), graph_.weights({{after}, biases})},
        {{"strides", Shape{stride, stride}}, {"pads", Shape(4, stride == 1 ? kernel / 2 : 0)}});
  }

  std::string two_convolutions(const std::string& x, int width, int stride) {
    return convolve(graph_.add("Relu", {convolve(x, width_, width, 3, stride)}), width, width, 3, 1);
  }

  std::string keep_size(const std::string& x) {
    return graph_.add("Relu", {graph_.add("Add", {two_convolutions(x, width_, 1), x})});
  }

  /// dlib adds tensors of unequal shape by padding both with zeros at the end.
  std::string halve(const std::string& x, int width) {
    const auto pad = [&](const std::string& value, int channels, int side) {
      return channels + side == 0
                 ? value
                 : graph_.add("Pad", {value, graph_.integers({0, 0, 0, 0, 0, channels, side, side})});
    };
    const std::string residual = pad(two_convolutions(x, width, 2), 0, side_ % 2 == 0 ? 1 : 0);
    const std::string shortcut =
        pad(graph_.add("AveragePool", {x}, {{"kernel_shape", Shape{2, 2}}, {"strides", Shape{2, 2}}}),
            width - width_, 0);
    width_ = width;
    side_ /= 2;
    return graph_.add("Relu", {graph_.add("Add", {residual, shortcut})});
  }

  LayerReader layers_;
  GraphBuilder graph_;
  int width_ = 32;  // the channels and the side of the current feature map
  int side_ = 35;
};

}  // namespace

std::string build_dlib_resnet(std::string_view weights, const NetworkDescription& /*description*/) {
  return ResNet(weights).build();
}

}  // namespace anfe
