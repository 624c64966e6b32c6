#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "anfe/inference/tensor.hpp"

namespace anfe {

/// One step of a plain feed-forward network. Both training and inference read this description.
struct Layer {
  enum class Kind {
    convolution,  ///< 3x3, padded to keep the size, then ReLU; weights are [after, before, 3, 3]
    pooling,      ///< the maximum of each 2x2 square
    dropout,      ///< of half the values, in training only
    dense,        ///< on the flattened values, then ReLU; weights are [after, before]
    output        ///< the same without ReLU
  };

  Kind kind;
  Tensor weights;
  Tensor bias;

  bool has_weights() const { return kind != Kind::pooling && kind != Kind::dropout; }
};

using Layers = std::vector<Layer>;

/// An ONNX file of the layers, with a flat output. The first side of `input` is the batch.
std::string to_onnx(const Layers& layers, const Shape& input);

/// The five convolutional blocks of "vgg16" or "vgg19", each ending in its pooling, from a safetensors file
/// with torchvision's names.
Layers read_vgg(std::string_view safetensors, std::string_view architecture);

}  // namespace anfe
