#pragma once

#include "anfe/base/json.hpp"
#include "anfe/base/lazy.hpp"
#include "anfe/classify/examples.hpp"
#include "anfe/inference/layers.hpp"
#include "anfe/inference/network.hpp"

namespace anfe {

/// The matrix's values, in a shape of the same size.
Tensor tensor_of(const Matrix& matrix, Shape shape);

/// Layers that end in the log-odds for female, run by the inference engine. Thread-safe.
class TrainedLayers {
 public:
  /// `input` is the shape of a batch of one.
  TrainedLayers(Layers layers, const Shape& input);

  double score(const Tensor& input) const;
  Json to_json() const;

 private:
  Layers layers_;
  Lazy<Network> network_;
};

/// Throws unless each layer fits the one before it, and they lead from `input` to one output.
Layers layers_from_json(const Json& json, const Shape& input);

}  // namespace anfe
