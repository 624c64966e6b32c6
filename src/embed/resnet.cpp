#include "anfe/embed/resnet.hpp"

#include <cstring>
#include <span>

#include "anfe/base/error.hpp"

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

/// A convolution with the affine layer after it folded in.
Convolution read_convolution(LayerReader& layers, int before, int after, int side) {
  const std::size_t per_filter = before * side * side;
  std::vector<float> filters = layers.next("con_4", (per_filter + 1) * after);
  const std::vector<float> affine = layers.next("affine_", 2 * after);
  std::vector<float> biases(filters.end() - after, filters.end());
  filters.resize(per_filter * after);
  for (int f = 0; f < after; ++f) {
    for (float& value : std::span(filters).subspan(f * per_filter, per_filter)) value *= affine[f];
    biases[f] = biases[f] * affine[f] + affine[after + f];
  }
  return {{{after, before, side, side}, std::move(filters)}, {{after}, std::move(biases)}};
}

}  // namespace

DlibResNet read_dlib_resnet(std::string_view bytes) {
  LayerReader layers(bytes);
  int channels = 32;
  DlibResNet network{read_convolution(layers, 3, channels, 7)};
  for (const auto& [width, blocks] : {std::pair{32, 3}, {64, 4}, {128, 3}, {256, 3}, {256, 1}}) {
    std::vector<ResidualBlock>& stage = network.stages.emplace_back();
    for (int block = 0; block < blocks; ++block) {
      stage.push_back(
          {read_convolution(layers, channels, width, 3), read_convolution(layers, width, width, 3)});
      channels = width;
    }
  }
  network.projection = {{channels, 128}, layers.next("fc_2", channels * 128, 2)};
  return network;
}

std::string add_convolution(GraphBuilder& graph, const std::string& input, const Convolution& convolution,
                            int stride) {
  return graph.add("Conv", {input, graph.weights(convolution.weights), graph.weights(convolution.bias)},
                   {{"strides", Shape{stride, stride}}, {"pads", Shape(4, convolution.padding_at(stride))}});
}

}  // namespace anfe
