#include "anfe/inference/quantise.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "anfe/base/parallel.hpp"
#include "anfe/inference/network.hpp"
#include "calibration.hpp"
#include "file_weights.hpp"
#include "onnx_parts.hpp"

namespace anfe {
namespace {

/// Without VNNI, two products are added in 16 bits. Weights of 7 bits cannot overflow that.
constexpr int largest_8_bit_weight = 127, largest_7_bit_weight = 63;

/// Sensitive layers are looked for in this many stretches of the network, since each trial takes seconds.
constexpr std::size_t most_stretches = 12;

using WeightedLayers = std::vector<WeightedLayer>;

double squares_about_the_mean(const cv::Mat& rows) {
  cv::Mat mean;
  cv::reduce(rows, mean, 0, cv::REDUCE_AVG);
  return cv::norm(rows, cv::repeat(mean, rows.rows, 1), cv::NORM_L2SQR);
}

/// Tries sets of a network's layers in int8.
class Int8Trials {
 public:
  Int8Trials(const onnx::Model& model, const std::string& source, std::size_t output,
             const WeightedLayers& layers, const TypicalInputs& inputs, int threads)
      : model_(model),
        source_(source),
        output_(output),
        inputs_(inputs.for_checking),
        threads_(threads),
        exact_(outputs_at(Precision::fp32, model.SerializeAsString())),
        ranges_(measure_ranges(model, source, layers, inputs.for_calibration, threads)) {}

  Quantised run(const WeightedLayers& layers) const {
    if (layers.empty()) return {};
    const int largest_weight = has_exact_int8() ? largest_8_bit_weight : largest_7_bit_weight;
    std::string onnx = with_int8_layers(model_, layers, ranges_, largest_weight);
    const double error = cv::norm(outputs_at(Precision::int8, onnx), exact_, cv::NORM_L2SQR);
    return {.onnx = std::move(onnx),
            .int8_layers = layers.size(),
            .noise = error > 0 ? error / squares_about_the_mean(exact_) : 0};
  }

 private:
  /// A row for each input.
  cv::Mat outputs_at(Precision precision, std::string onnx) const {
    const Network network(std::move(onnx), source_, inputs_.front().shape,
                          {.precision = precision, .threads = threads_});
    std::vector<cv::Mat> rows(inputs_.size());
    parallel_for(inputs_.size(), threads_, [&](std::size_t i) {
      const std::vector<std::vector<float>> outputs = network.run(inputs_[i]);
      if (output_ >= outputs.size() || outputs[output_].empty())
        throw Error("{}: it has no output {}", source_, output_);
      rows[i] = cv::Mat(outputs[output_], true).reshape(1, 1);
    });
    cv::Mat all_rows;
    cv::vconcat(rows, all_rows);
    return all_rows;
  }

  const onnx::Model& model_;
  const std::string& source_;
  std::size_t output_;
  const std::vector<Tensor>& inputs_;
  int threads_;
  cv::Mat exact_;
  InputRanges ranges_;
};

/// Runs of neighbouring layers, from the one that adds least noise to the one that adds most.
std::vector<WeightedLayers> stretches_by_noise(const WeightedLayers& layers, const Int8Trials& trials) {
  const std::size_t count = std::min(most_stretches, layers.size());
  std::multimap<double, WeightedLayers> by_noise;
  for (std::size_t i = 0; i < count; ++i) {
    const WeightedLayers stretch(layers.begin() + i * layers.size() / count,
                                 layers.begin() + (i + 1) * layers.size() / count);
    by_noise.emplace(trials.run(stretch).noise, stretch);
  }
  std::vector<WeightedLayers> stretches;
  stretches.reserve(count);
  for (const auto& [noise, stretch] : by_noise) stretches.push_back(stretch);
  return stretches;
}

/// Gives up one stretch after another, the noisiest first, until the rest is quiet enough.
Quantised without_sensitive_layers(const WeightedLayers& layers, const Int8Trials& trials) {
  std::vector<WeightedLayers> stretches = stretches_by_noise(layers, trials);
  while (true) {
    stretches.pop_back();
    WeightedLayers kept;
    for (const WeightedLayers& stretch : stretches) kept.insert(kept.end(), stretch.begin(), stretch.end());
    Quantised quantised = trials.run(kept);
    quantised.sensitive_layers = layers.size() - kept.size();
    if (quantised.noise <= max_int8_noise) return quantised;
  }
}

/// The engine is asked to add up large products, since it may use fewer instructions than the processor has.
bool sums_large_products_exactly() {
  constexpr int channels = 16;
  GraphBuilder graph({1, channels, 1, 1});
  const std::string weights = graph.weights({{1, channels, 1, 1}, std::vector(channels, 1.0F)});
  const onnx::Model sum = parse_model(graph.finish(graph.add("Conv", {GraphBuilder::input(), weights})));
  const InputRanges ranges = {{GraphBuilder::input(), std::vector(channels, ChannelRange{0, 1, 1})}};
  const Tensor ones{{1, channels, 1, 1}, std::vector(channels, 1.0F)};
  const Network network(with_int8_layers(sum, find_int8_layers(sum.graph()), ranges, largest_8_bit_weight),
                        "a trial of int8", ones.shape, {.precision = Precision::int8});
  return std::abs(network.run(ones)[0][0] - channels) < 0.5;
}

}  // namespace

bool has_exact_int8() {
  static const bool exact = sums_large_products_exactly();
  return exact;
}

Quantised quantise(const NetworkFile& network, std::size_t output, const TypicalInputs& inputs, int threads) {
  const onnx::Model model = with_context(network.source + ": cannot load the network", [&] {
    onnx::Model parsed = parse_model(network.onnx);
    if (!network.weights_file.empty()) copy_from_file(*parsed.mutable_graph(), network.weights_file);
    return parsed;
  });
  WeightedLayers layers = find_int8_layers(model.graph());
  // Without VNNI, OpenVINO would turn a dense layer's weights back to floats at each run, which is slower.
  if (!has_exact_int8())
    std::erase_if(layers, [](const WeightedLayer& layer) { return !layer.is_convolution; });
  if (layers.empty()) return {};

  const Int8Trials trials(model, network.source, output, layers, inputs, threads);
  if (Quantised whole = trials.run(layers); whole.noise <= max_int8_noise) return whole;
  return without_sensitive_layers(layers, trials);
}

}  // namespace anfe
