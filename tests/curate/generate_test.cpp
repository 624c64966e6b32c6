// With a one-layer network in StyleGAN's place.
#include <opencv2/core.hpp>

#include "anfe/base/text.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/inference/graph.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

class Generate : public InFolder {
 protected:
  /// Red is 1 and blue is -1. Green is a quarter of the latent's first 256 values, in a 16x16 square.
  void write_network(const fs::path& name, std::int64_t latent_size = 512, std::int64_t outputs = 768) const {
    Tensor weights{{latent_size, outputs}, std::vector<float>(latent_size * outputs)};
    Tensor bias{{outputs}, std::vector<float>(outputs)};
    for (int i = 0; i < 256; ++i) {
      bias.values[i] = 1;
      weights.values[i * outputs + 256 + i] = 0.25;
      bias.values[512 + i] = -1;
    }
    GraphBuilder graph({1, latent_size});
    write(name, graph.finish(
                    graph.add("Gemm", {GraphBuilder::input(), graph.weights(weights), graph.weights(bias)})));
  }

  std::vector<std::string> generate(const std::string& arguments) const {
    const std::string listed = must("anfe-dataset generate " + arguments).out;
    const auto lines = split(listed, "\n");
    return {lines.begin(), lines.end()};
  }
};

TEST_F(Generate, DrawsRgbPicturesFromNormalLatents) {
  write_network("gan.onnx");
  const auto files = generate("gan.onnx -o faces --count 20");
  ASSERT_EQ(files.size(), 20);
  cv::Mat all;
  for (const std::string& file : files) all.push_back(read_image(folder / file).pixels);
  EXPECT_EQ(all.size(), cv::Size(16, 20 * 16));
  EXPECT_LT(cv::mean(all)[0], 15);
  EXPECT_NEAR(cv::mean(all)[1], 127.5, 3);
  EXPECT_GT(cv::mean(all)[2], 240);

  // JPEG keeps the brightness of each pixel, of which green is 58.7%.
  cv::Mat brightness;
  cv::transform(all, brightness, cv::Matx13f(0.114, 0.587, 0.299));
  cv::Scalar mean, deviation;
  cv::meanStdDev(brightness, mean, deviation);
  EXPECT_NEAR(deviation[0] / 0.587 / 127.5 / 0.25, 1, 0.25);
}

TEST_F(Generate, AFaceDependsOnlyOnItsSeed) {
  write_network("gan.onnx");
  const auto first = generate("gan.onnx -o first --count 4 --jobs 1");
  const auto second = generate("gan.onnx -o second --count 2 --seed 2 --jobs 3");
  EXPECT_EQ(read(second.at(1)), read(first.at(3)));
  EXPECT_NE(read(first.at(2)), read(first.at(3)));
}

TEST_F(Generate, KeepsWhatIsThere) {
  write_network("gan.onnx");
  const std::string file = generate("gan.onnx -o faces --count 1").at(0);
  write(file, "edited");
  EXPECT_THAT(must("anfe-dataset generate gan.onnx -o faces --count 3").err, HasSubstr("kept 1 face"));
  EXPECT_EQ(read(file), "edited");
}

TEST_F(Generate, RefusesOtherNetworks) {
  write_network("latent.onnx", 256);
  write_network("output.onnx", 512, 800);
  write("text.onnx", "not a network");
  expect_failure("anfe-dataset generate latent.onnx -o faces", 1, "[1, 512] is needed");
  expect_failure("anfe-dataset generate output.onnx -o faces", 1, "output.onnx: its output has 800 values");
  expect_failure("anfe-dataset generate text.onnx -o faces", 1, "text.onnx: cannot load");
  EXPECT_FALSE(exists("faces"));
}

}  // namespace
}  // namespace anfe::test
