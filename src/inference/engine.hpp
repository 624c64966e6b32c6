#pragma once

#include "anfe/inference/network.hpp"

namespace anfe {

/// One loaded graph in one inference library. `run` is thread-safe.
class Engine {
 public:
  virtual ~Engine() = default;
  virtual std::vector<std::vector<float>> run(const Tensor& input) const = 0;
};

/// Full precision, on the CPU or with CUDA.
std::unique_ptr<Engine> start_onnxruntime(const std::string& onnx, Device device,
                                          const std::string& weights_folder);

/// Why CUDA cannot be used, with the way on; empty if it can.
std::string cuda_obstacle();

/// BF16 or int8 on the CPU. ONNX Runtime lacks the first, and is slower at the second.
std::unique_ptr<Engine> start_openvino(const std::string& onnx, std::size_t outputs,
                                       const EngineOptions& options);
bool openvino_has_bf16();

}  // namespace anfe
