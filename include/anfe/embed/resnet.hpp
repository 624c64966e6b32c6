#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "anfe/inference/graph.hpp"

// The parts that dlib's face network and anfenet share.
namespace anfe {

struct Convolution {
  Tensor weights;  ///< [after, before, side, side]
  Tensor bias;

  std::int64_t after() const { return weights.shape[0]; }
  std::int64_t before() const { return weights.shape[1]; }
  std::int64_t side() const { return weights.shape[2]; }

  /// dlib pads only at stride 1.
  std::int64_t padding_at(int stride) const { return stride == 1 ? side() / 2 : 0; }
};

/// Two convolutions of 3 x 3, whose result is added to the block's input.
struct ResidualBlock {
  Convolution first;
  Convolution second;
};

/// dlib's face network, with its affine layers folded into the convolutions.
struct DlibResNet {
  Convolution stem;

  /// The first block of every stage but the first halves the picture.
  std::vector<std::vector<ResidualBlock>> stages;
  Tensor projection;  ///< [256, 128]
};

/// From dlib's `.dat` file.
DlibResNet read_dlib_resnet(std::string_view bytes);

std::string add_convolution(GraphBuilder& graph, const std::string& input, const Convolution& convolution,
                            int stride = 1);

}  // namespace anfe
