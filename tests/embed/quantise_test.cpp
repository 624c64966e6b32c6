#include "anfe/inference/quantise.hpp"

#include <opencv2/core.hpp>

#include "anfe/inference/graph.hpp"
#include "anfe/inference/network.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

/// Small networks with random weights, on random inputs.
class Quantising : public testing::TestWithParam<int> {
 protected:
  static constexpr std::int64_t channels = 32, side = 6;

  Tensor random_tensor(const Shape& shape, double mean = 0, double deviation = 0.1) {
    std::size_t count = 1;
    for (const std::int64_t length : shape) count *= length;
    Tensor tensor{shape, std::vector<float>(count)};
    for (float& value : tensor.values) value = mean + random_.gaussian(deviation);
    return tensor;
  }

  std::vector<Tensor> random_inputs(int count) {
    std::vector<Tensor> inputs(count);
    for (Tensor& input : inputs) input = random_tensor(input_shape, 0.5, 1);
    return inputs;
  }

  std::string convolve(const std::string& input, int kernel) {
    const std::string weights = graph.weights(random_tensor({channels, channels, kernel, kernel}));
    return graph.add("Conv", {input, weights, graph.weights(random_tensor({channels}))},
                     {{"pads", Shape(4, kernel / 2)}});
  }

  /// The squared error as a share of the variance, on inputs that quantising has not seen.
  double noise_of(const Quantised& quantised, const std::string& onnx) {
    const Network exact(onnx, "exact", input_shape, {});
    const Network rounded(quantised.onnx, "rounded", input_shape, {.precision = Precision::int8});
    cv::Mat right, got, mean;
    for (const Tensor& input : random_inputs(32)) {
      right.push_back(cv::Mat(exact.run(input)[0], true).reshape(1, 1));
      got.push_back(cv::Mat(rounded.run(input)[0], true).reshape(1, 1));
    }
    cv::reduce(right, mean, 0, cv::REDUCE_AVG);
    return cv::norm(right, got, cv::NORM_L2SQR) /
           cv::norm(right, cv::repeat(mean, right.rows, 1), cv::NORM_L2SQR);
  }

 private:
  cv::RNG random_{static_cast<std::uint64_t>(GetParam())};

 protected:
  const Shape input_shape = {1, channels, side, side};
  const TypicalInputs inputs{random_inputs(32), random_inputs(16)};
  GraphBuilder graph{input_shape};
};

TEST_P(Quantising, KeepsTheOutputOfEveryKindOfLayerAndRepeatsItself) {
  const std::string padded = convolve(GraphBuilder::input(), 3), plain = convolve(GraphBuilder::input(), 1);
  const std::string positive = graph.add("Relu", {graph.add("Add", {padded, plain})});
  const std::string unbiased =
      graph.add("Conv", {positive, graph.weights(random_tensor({8, channels, 3, 3}))});
  const std::string dense = graph.add(
      "Gemm", {graph.add("Flatten", {unbiased}), graph.weights(random_tensor({1024, 128}))}, {{"transB", 1}});
  const std::string onnx =
      graph.finish(graph.add("MatMul", {dense, graph.weights(random_tensor({1024, 100}))}));

  const Quantised quantised = quantise({onnx, "random"}, 0, inputs, 1);
  EXPECT_EQ(quantised.int8_layers, has_exact_int8() ? 5U : 3U);
  // Most of these weights are dense, and those stay floats without VNNI.
  EXPECT_LT(quantised.onnx.size(), onnx.size() * (has_exact_int8() ? 0.7 : 0.97));
  EXPECT_GT(quantised.noise, 0);
  EXPECT_LT(noise_of(quantised, onnx), max_int8_noise);
  EXPECT_TRUE(quantise({onnx, "random"}, 0, inputs, 3).onnx == quantised.onnx);
}

TEST_P(Quantising, KeepsASensitiveLayerInFloats) {
  // The middle layer reads a small signal on a large offset, which 8 bits cannot hold.
  const std::string offset = graph.weights({{}, {1000}});
  const std::string raised = graph.add("Add", {convolve(GraphBuilder::input(), 3), offset});
  const std::string only_offset =
      graph.add("Add", {graph.add("Mul", {raised, graph.weights({{}, {0}})}), offset});
  const std::string weights = graph.weights(random_tensor({channels, channels, 1, 1}));
  const std::string signal =
      graph.add("Sub", {graph.add("Conv", {raised, weights}), graph.add("Conv", {only_offset, weights})});
  const std::string onnx = graph.finish(convolve(signal, 3));

  const Quantised quantised = quantise({onnx, "random"}, 0, inputs, 2);
  EXPECT_GE(quantised.sensitive_layers, 1U);
  EXPECT_GE(quantised.int8_layers, 2U);
  EXPECT_LT(noise_of(quantised, onnx), max_int8_noise);
}

TEST_P(Quantising, GivesNoNetworkWhereNoLayerGains) {
  const std::string depthwise = graph.weights(random_tensor({channels, 1, 3, 3}));
  const std::string onnx =
      graph.finish(graph.add("Conv", {GraphBuilder::input(), depthwise}, {{"group", int{channels}}}));
  EXPECT_EQ(quantise({onnx, "random"}, 0, inputs, 1).onnx, "");
  EXPECT_THAT(error_of([&] { quantise({"<html>", "page.onnx"}, 0, inputs, 1); }),
              HasSubstr("page.onnx: cannot load"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Quantising, testing::Values(1, 2));

}  // namespace
}  // namespace anfe::test
