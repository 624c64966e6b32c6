#pragma once

#include "anfe/inference/tensor.hpp"
#include "int8_layers.hpp"

namespace anfe {

/// Runs the model at full precision on each of `inputs`, a batch of one, and notes what its convolutions
/// read, with some headroom. The result does not depend on `threads`.
InputRanges measure_ranges(onnx::Model model, const std::string& source,
                           std::span<const WeightedLayer> layers, std::span<const Tensor> inputs,
                           int threads);

}  // namespace anfe
