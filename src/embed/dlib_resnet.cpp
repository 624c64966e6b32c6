// dlib's face network, a ResNet of 29 convolutions, rebuilt for the inference engine, which runs it several
// times as fast as dlib does.
#include "anfe/embed/resnet.hpp"
#include "neural_embedder.hpp"

namespace anfe {
namespace {

class DlibGraph {
 public:
  std::string build(const DlibResNet& network) {
    std::string x = graph_.add("Relu", {add_convolution(graph_, GraphBuilder::input(), network.stem, 2)});
    x = graph_.add("MaxPool", {x}, {{"kernel_shape", Shape{3, 3}}, {"strides", Shape{2, 2}}});
    for (std::size_t stage = 0; stage < network.stages.size(); ++stage) {
      const std::vector<ResidualBlock>& blocks = network.stages[stage];
      for (std::size_t i = 0; i < blocks.size(); ++i)
        x = stage > 0 && i == 0 ? halve(x, blocks[i]) : keep_size(x, blocks[i]);
    }
    x = graph_.add("Flatten", {graph_.add("GlobalAveragePool", {x})});
    return graph_.finish(graph_.add("MatMul", {x, graph_.weights(network.projection)}));
  }

 private:
  std::string two_convolutions(const std::string& x, const ResidualBlock& block, int stride) {
    const std::string hidden = graph_.add("Relu", {add_convolution(graph_, x, block.first, stride)});
    return add_convolution(graph_, hidden, block.second);
  }

  std::string keep_size(const std::string& x, const ResidualBlock& block) {
    return graph_.add("Relu", {graph_.add("Add", {two_convolutions(x, block, 1), x})});
  }

  /// dlib adds tensors of unequal shape by padding both with zeros at the end.
  std::string halve(const std::string& x, const ResidualBlock& block) {
    const auto pad = [&](const std::string& value, std::int64_t channels, int side) {
      return channels + side == 0
                 ? value
                 : graph_.add("Pad", {value, graph_.integers({0, 0, 0, 0, 0, channels, side, side})});
    };
    const std::string residual = pad(two_convolutions(x, block, 2), 0, side_ % 2 == 0 ? 1 : 0);
    const std::string shortcut =
        pad(graph_.add("AveragePool", {x}, {{"kernel_shape", Shape{2, 2}}, {"strides", Shape{2, 2}}}),
            block.first.after() - block.first.before(), 0);
    side_ /= 2;
    return graph_.add("Relu", {graph_.add("Add", {residual, shortcut})});
  }

  GraphBuilder graph_{{any_size, 3, 150, 150}};
  int side_ = 35;  // of the current feature map
};

}  // namespace

std::string build_dlib_resnet(std::string_view weights, const NetworkDescription& /*description*/) {
  return DlibGraph().build(read_dlib_resnet(weights));
}

}  // namespace anfe
