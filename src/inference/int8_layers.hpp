#pragma once

#include <onnx.pb.h>

#include <map>
#include <span>
#include <vector>

// Which layers of a graph can run in int8, and how they are rewritten so that OpenVINO runs them so.
namespace anfe {

/// A convolution or a dense layer whose weights are constant floats.
struct WeightedLayer {
  int node = 0;  ///< its place in the graph
  bool is_convolution = false;
  std::string input;
  std::int64_t channels = 0;  ///< of a convolution's input
};

/// What one channel of a convolution's input is expected to hold. Values beyond it are clipped.
struct ChannelRange {
  float lowest = 0;
  float highest = 0;
  float mean = 0;
};

/// By the name of the input.
using InputRanges = std::map<std::string, std::vector<ChannelRange>>;

/// The layers that int8 speeds up, in the order in which they run.
std::vector<WeightedLayer> find_int8_layers(const onnx::Graph& graph);

/// An ONNX file of the model with `layers` in int8. No integer weight is further from 0 than
/// `largest_weight`.
std::string with_int8_layers(const onnx::Model& model, std::span<const WeightedLayer> layers,
                             const InputRanges& ranges, int largest_weight);

}  // namespace anfe
