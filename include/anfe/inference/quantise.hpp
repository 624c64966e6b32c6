#pragma once

#include <string>
#include <vector>

#include "anfe/inference/tensor.hpp"

namespace anfe {

/// A network at full precision, as `Network` takes it.
struct NetworkFile {
  std::string onnx;
  std::string source;
  std::string weights_file;
};

/// Inputs like those that a network will get, each a batch of one.
struct TypicalInputs {
  std::vector<Tensor> for_calibration;  ///< they give the range of each layer's values
  std::vector<Tensor> for_checking;     ///< they show how far int8 moves the output
};

struct Quantised {
  std::string onnx;  ///< for a `Network` of int8 precision; empty if no layer is in int8
  std::size_t int8_layers = 0;
  std::size_t sensitive_layers = 0;  ///< those that were kept in floats for the sake of the output
  double noise = 0;  ///< the squared error of the output, as a share of its variance between inputs
};

/// The most `Quantised::noise` that is accepted.
inline constexpr double max_int8_noise = 0.01;

/// Whether this processor sums products of 8-bit integers without overflow, as those with VNNI do.
bool has_exact_int8();

/// Turns the network's layers to int8, but for those that would add too much noise to the output of this
/// number. The result is the same for any number of `threads`.
Quantised quantise(const NetworkFile& network, std::size_t output, const TypicalInputs& inputs, int threads);

}  // namespace anfe
