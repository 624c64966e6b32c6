#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "anfe/inference/tensor.hpp"

namespace anfe {

namespace onnx {
class Model;
}

/// Writes an ONNX file in memory, for weights that are published in another form. Values in the graph
/// are known by the names that these calls return.
class GraphBuilder {
 public:
  using Attributes = std::vector<std::pair<std::string, std::variant<int, float, std::string, Shape>>>;

  /// `any_size` may stand in the input's shape.
  explicit GraphBuilder(const Shape& input_shape);
  ~GraphBuilder();

  static std::string input() { return "input"; }
  std::string weights(const Tensor& tensor);

  /// Floats that stay in the file which the `Network` is given. Large ones load much faster so.
  std::string weights_in_file(const Shape& shape, std::size_t offset);

  std::string integers(const Shape& values);

  /// Adds an operator of set 20 and returns its output.
  std::string add(const std::string& type, const std::vector<std::string>& inputs,
                  const Attributes& attributes = {});

  /// The file's bytes.
  std::string finish(const std::string& output);

 private:
  std::unique_ptr<onnx::Model> model_;
};

}  // namespace anfe
