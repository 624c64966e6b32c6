#include "int8_layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "onnx_parts.hpp"

namespace anfe {
namespace {

/// Narrower convolutions, such as a network's first and the depthwise ones, gain no time and lose most.
constexpr int fewest_int8_channels = 16;

/// Smaller dense layers take no time worth saving.
constexpr int fewest_int8_dense_weights = 100'000;

/// How far a channel's step follows the channel's own range; at 0 all share one step. The weights make up for
/// the difference, as in SmoothQuant (Xiao et al. 2023).
constexpr float step_smoothing = 0.3F;

const std::string openvino_domain = "org.openvinotoolkit";

using FloatConstants = std::map<std::string_view, const onnx::Tensor*>;

FloatConstants float_constants(const onnx::Graph& graph) {
  FloatConstants constants;
  for (const onnx::Tensor& tensor : graph.initializer()) {
    if (tensor.data_type() == onnx::Tensor::FLOAT) constants[tensor.name()] = &tensor;
  }
  return constants;
}

bool has_bias(const onnx::Node& convolution) {
  return convolution.input_size() > 2 && !convolution.input(2).empty();
}

bool is_padded(const onnx::Node& convolution) {
  return std::ranges::any_of(convolution.attribute(), [](const onnx::Attribute& attribute) {
    if (attribute.name() == "auto_pad") return attribute.s().starts_with("SAME");
    return attribute.name() == "pads" && std::ranges::count(attribute.ints(), 0) < attribute.ints_size();
  });
}

/// How a convolution's input becomes integers: a value is about its channel's centre and so many of its
/// steps.
struct InputCoding {
  std::vector<float> centres;
  std::vector<float> steps;
  float lowest_integer = 0;
  float highest_integer = 255;
};

/// Padding is with the integer 0, so a padded input has its centres at 0.
InputCoding coding_for(const std::vector<ChannelRange>& channels, bool padded) {
  const bool is_signed = std::ranges::min(channels, {}, &ChannelRange::lowest).lowest < 0;
  InputCoding coding;
  if (is_signed) coding = {.lowest_integer = -128, .highest_integer = 127};
  std::vector<float> reaches;
  for (const ChannelRange& channel : channels) {
    const float centre = is_signed && !padded ? std::midpoint(channel.lowest, channel.highest) : 0;
    coding.centres.push_back(centre);
    reaches.push_back(std::max({channel.highest - centre, centre - channel.lowest, 1e-20F}));
  }
  const float longest = std::ranges::max(reaches);
  for (const float reach : reaches) {
    const float share = std::max(reach / longest, 1e-3F);
    coding.steps.push_back(longest / coding.highest_integer * std::pow(share, step_smoothing));
  }
  return coding;
}

/// Each weight is about its integer times its output's scale.
struct RoundedWeights {
  std::vector<std::int8_t> integers;
  Tensor scales;
};

/// The outputs lie along the first axis, or else along the last.
RoundedWeights round_weights(const Tensor& weights, bool outputs_first, int largest_weight) {
  const std::size_t axis = outputs_first ? 0 : weights.shape.size() - 1;
  const std::size_t outputs = weights.shape[axis], per_output = weights.values.size() / outputs;
  const auto output_of = [&](std::size_t i) { return outputs_first ? i / per_output : i % outputs; };

  Tensor scales{Shape(weights.shape.size(), 1), std::vector(outputs, 1e-30F)};
  scales.shape[axis] = outputs;
  for (std::size_t i = 0; i < weights.values.size(); ++i) {
    float& scale = scales.values[output_of(i)];
    scale = std::max(scale, std::abs(weights.values[i]) / largest_weight);
  }
  std::vector<std::int8_t> integers(weights.values.size());
  for (std::size_t i = 0; i < integers.size(); ++i)
    integers[i] = static_cast<std::int8_t>(std::lround(weights.values[i] / scales.values[output_of(i)]));
  return {std::move(integers), std::move(scales)};
}

/// Copies a graph node by node.
class Int8Writer {
 public:
  Int8Writer(const onnx::Graph& original, onnx::Graph& graph, int largest_weight)
      : constants_(float_constants(original)), graph_(graph), largest_weight_(largest_weight) {}

  void add_convolution(onnx::Node node, const std::vector<ChannelRange>& channels) {
    const InputCoding coding = coding_for(channels, is_padded(node));
    Tensor weights = read_floats(*constants_.at(node.input(1)));
    const std::size_t outputs = weights.shape[0], kernel = weights.shape[2] * weights.shape[3];
    const auto channel_of = [&](std::size_t i) { return i / kernel % channels.size(); };
    for (std::size_t i = 0; i < weights.values.size(); ++i) weights.values[i] *= coding.steps[channel_of(i)];
    const RoundedWeights rounded = round_weights(weights, true, largest_weight_);

    // The bias makes up for the centres, and for what rounding takes from the average output.
    Tensor bias = has_bias(node) ? read_floats(*constants_.at(node.input(2)))
                                 : Tensor{{weights.shape[0]}, std::vector<float>(outputs)};
    for (std::size_t i = 0; i < weights.values.size(); ++i) {
      const std::size_t output = i / (kernel * channels.size()), channel = channel_of(i);
      const float lost = weights.values[i] - rounded.integers[i] * rounded.scales.values[output];
      const float centre = coding.centres[channel], mean = channels[channel].mean;
      bias.values.at(output) += (weights.values[i] * centre + lost * (mean - centre)) / coding.steps[channel];
    }

    const std::string input = as_integers(node.input(0), coding);
    node.clear_input();
    node.add_input(input);
    node.add_input(add_weights(rounded, weights.shape));
    node.add_input(add_floats(bias));
    *graph_.add_node() = std::move(node);
  }

  /// Only the weights change. The engine scales the input as it comes, which suits the few huge values among
  /// a transformer's far better than a fixed step does.
  void add_dense(onnx::Node node) {
    const Tensor weights = read_floats(*constants_.at(node.input(1)));
    const bool outputs_first = integer_attribute(node, "transB", 0) != 0;
    node.set_input(1, add_weights(round_weights(weights, outputs_first, largest_weight_), weights.shape));
    const std::string output = node.output(0), sums = new_name();
    node.set_output(0, sums);
    *graph_.add_node() = std::move(node);
    // This changes no value. Without it, OpenVINO folds a later factor into the weights, and makes them
    // floats.
    add_node(graph_, "LeakyRelu", {sums}, output, {{"alpha", 1.0F}});
  }

 private:
  std::string new_name() { return fmt::format("anfe.int8.{}", ++names_); }

  std::string add_floats(const Tensor& tensor) {
    return add_constant(graph_, new_name(), onnx::Tensor::FLOAT, tensor.shape, tensor.values);
  }

  std::string add_weights(const RoundedWeights& rounded, const Shape& shape) {
    const std::string integers =
        add_constant(graph_, new_name(), onnx::Tensor::INT8, shape, rounded.integers);
    const std::string floats = new_name(), scales = add_floats(rounded.scales);
    add_node(graph_, "Cast", {integers}, floats, {{"to", int{onnx::Tensor::FLOAT}}});
    return add_node(graph_, "Mul", {floats, scales}, new_name()).output(0);
  }

  /// Convolutions that read one value share its integers.
  std::string as_integers(const std::string& value, const InputCoding& coding) {
    std::string& coded = coded_values_[{value, coding.centres}];
    if (!coded.empty()) return coded;
    const auto bounds_at = [&](float integer) {
      Tensor bounds{{1, std::ssize(coding.steps), 1, 1}, coding.centres};
      for (std::size_t c = 0; c < bounds.values.size(); ++c) bounds.values[c] += integer * coding.steps[c];
      return add_floats(bounds);
    };
    const std::vector inputs = {value, bounds_at(coding.lowest_integer), bounds_at(coding.highest_integer),
                                add_floats({{}, {coding.lowest_integer}}),
                                add_floats({{}, {coding.highest_integer}})};
    coded = new_name();
    add_node(graph_, "FakeQuantize", inputs, coded, {{"levels", 256}}).set_domain(openvino_domain);
    return coded;
  }

  FloatConstants constants_;
  onnx::Graph& graph_;
  int largest_weight_;
  int names_ = 0;
  std::map<std::pair<std::string, std::vector<float>>, std::string> coded_values_;
};

/// Copies the constants of `original` that `graph` still reads, and its real input.
void copy_what_is_read(const onnx::Graph& original, onnx::Graph& graph) {
  std::set<std::string_view> read;
  for (const onnx::Node& node : graph.node()) read.insert(node.input().begin(), node.input().end());
  for (const onnx::Tensor& tensor : original.initializer()) {
    if (read.contains(tensor.name())) *graph.add_initializer() = tensor;
  }
  for (const onnx::Value& input : original.input()) {
    if (read.contains(input.name())) *graph.add_input() = input;
  }
}

}  // namespace

std::vector<WeightedLayer> find_int8_layers(const onnx::Graph& graph) {
  const FloatConstants constants = float_constants(graph);
  std::vector<WeightedLayer> layers;
  for (int place = 0; place < graph.node_size(); ++place) {
    const onnx::Node& node = graph.node(place);
    if (node.input_size() < 2 || constants.contains(node.input(0)) || !constants.contains(node.input(1)))
      continue;
    const auto& shape = constants.at(node.input(1))->dims();
    if (std::ranges::count(shape, 0) > 0) continue;
    const bool is_dense = (node.op_type() == "Gemm" || node.op_type() == "MatMul") && shape.size() == 2;
    if (is_dense && static_cast<double>(shape[0]) * shape[1] >= fewest_int8_dense_weights)
      layers.push_back({place});
    if (node.op_type() != "Conv" || shape.size() != 4 || integer_attribute(node, "group", 1) != 1) continue;
    const bool has_constant_bias = !has_bias(node) || constants.contains(node.input(2));
    if (has_constant_bias && shape[1] >= fewest_int8_channels)
      layers.push_back({place, true, node.input(0), shape[1]});
  }
  return layers;
}

std::string with_int8_layers(const onnx::Model& model, std::span<const WeightedLayer> layers,
                             const InputRanges& ranges, int largest_weight) {
  onnx::Model rewritten;
  rewritten.set_ir_version(model.ir_version());
  *rewritten.mutable_opset_import() = model.opset_import();
  onnx::OperatorSet& operators = *rewritten.add_opset_import();
  operators.set_domain(openvino_domain);
  operators.set_version(1);

  const onnx::Graph& original = model.graph();
  onnx::Graph& graph = *rewritten.mutable_graph();
  Int8Writer writer(original, graph, largest_weight);
  for (int place = 0; place < original.node_size(); ++place) {
    const auto layer = std::ranges::find(layers, place, &WeightedLayer::node);
    if (layer == layers.end()) {
      *graph.add_node() = original.node(place);
    } else if (layer->is_convolution) {
      writer.add_convolution(original.node(place), ranges.at(layer->input));
    } else {
      writer.add_dense(original.node(place));
    }
  }
  copy_what_is_read(original, graph);
  *graph.mutable_output() = original.output();
  return rewritten.SerializeAsString();
}

}  // namespace anfe
