#include "calibration.hpp"

#include <algorithm>
#include <numeric>

#include "anfe/base/parallel.hpp"
#include "anfe/inference/network.hpp"
#include "onnx_parts.hpp"

namespace anfe {
namespace {

/// Widens each channel's range by its plane of `values`, and adds `share` of the plane's mean.
void widen_ranges(std::vector<ChannelRange>& channels, std::span<const float> values, double share) {
  const std::size_t area = values.size() / channels.size();
  for (std::size_t c = 0; c < channels.size(); ++c) {
    const std::span plane = values.subspan(c * area, area);
    const auto [lowest, highest] = std::ranges::minmax(plane);
    channels[c].lowest = std::min(channels[c].lowest, lowest);
    channels[c].highest = std::max(channels[c].highest, highest);
    channels[c].mean += share * std::accumulate(plane.begin(), plane.end(), 0.0) / area;
  }
}

/// Real faces reach further than the calibration's, most of all in the deep layers, which tell persons apart.
/// A clipped value costs more than a coarse one. `depth` runs from 0 to 1.
void add_headroom(std::vector<ChannelRange>& channels, double depth) {
  const double headroom = 1.3 + depth * depth;
  for (ChannelRange& channel : channels) {
    channel.lowest *= headroom;
    channel.highest *= headroom;
  }
}

}  // namespace

InputRanges measure_ranges(onnx::Model model, const std::string& source,
                           std::span<const WeightedLayer> layers, std::span<const Tensor> inputs,
                           int threads) {
  InputRanges ranges;
  std::map<std::string, double> depths;
  for (const WeightedLayer& layer : layers) {
    if (!layer.is_convolution) continue;
    ranges[layer.input].resize(layer.channels);
    depths.emplace(layer.input, static_cast<double>(layer.node) / model.graph().node_size());
  }
  if (ranges.empty()) return ranges;

  model.mutable_graph()->clear_output();
  for (const auto& [name, channels] : ranges) declare_floats(*model.mutable_graph()->add_output(), name);
  const Network network(model.SerializeAsString(), source, inputs.front().shape, {});

  std::size_t started = 0;
  run_in_order(threads, [&]() -> Task {
    if (started == inputs.size()) return {};
    return [&, &input = inputs[started++]]() -> Delivery {
      return [&, outputs = network.run(input)] {
        auto values = outputs.begin();
        for (auto& [name, channels] : ranges) widen_ranges(channels, *values++, 1.0 / inputs.size());
      };
    };
  });
  for (auto& [name, channels] : ranges) add_headroom(channels, depths.at(name));
  return ranges;
}

}  // namespace anfe
