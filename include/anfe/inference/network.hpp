#pragma once

#include <memory>
#include <string>
#include <vector>

#include "anfe/inference/precision.hpp"
#include "anfe/inference/tensor.hpp"

namespace anfe {

struct EngineOptions {
  Precision precision = Precision::fp32;
  Device device = Device::cpu;
  int threads = 1;  ///< how many will call `run` at once
};

/// Throws, with the way on, if this machine or build cannot run as asked.
void check_engine(const EngineOptions& options);

class Engine;

/// A network with one input. Each run uses the calling thread alone, so its result does not depend on
/// the number of threads; all threads share the weights.
class Network {
 public:
  /// `onnx` holds an ONNX file, which `source` names in messages. `input` is the shape that runs will
  /// have. It must fit the declared one, except that `any_size` lifts what the file declares.
  /// Only a graph from `GraphBuilder` may leave weights in a `weights_file`. For int8, the graph
  /// comes from `quantise`.
  Network(std::string onnx, std::string source, const Shape& input, const EngineOptions& options,
          const std::string& weights_file = {});
  Network(Network&&) noexcept;
  ~Network();

  /// The values of each output, in the file's order. They are finite.
  std::vector<std::vector<float>> run(const Tensor& input) const;

  /// Whether the file leaves the batch size open.
  bool takes_batches() const { return takes_batches_; }

  const std::string& source() const { return source_; }

 private:
  std::string source_;
  bool takes_batches_ = false;
  std::unique_ptr<Engine> engine_;
};

}  // namespace anfe
