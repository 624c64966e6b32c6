#pragma once

#include <onnx.pb.h>

#include "anfe/inference/graph.hpp"

// The pieces of an ONNX file, for the code that builds a graph and the code that rewrites one.
namespace anfe {

/// Throws unless the bytes are an ONNX file.
onnx::Model parse_model(const std::string& bytes);

onnx::Value::TensorType& declare_floats(onnx::Value& value, const std::string& name);

/// Adds a constant without its values.
onnx::Tensor& declare_constant(onnx::Graph& graph, const std::string& name, onnx::Tensor::Element element,
                               const Shape& shape);

/// Returns `name`.
template <typename T>
std::string add_constant(onnx::Graph& graph, const std::string& name, onnx::Tensor::Element element,
                         const Shape& shape, const std::vector<T>& values) {
  declare_constant(graph, name, element, shape)
      .set_raw_data(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  return name;
}

/// A constant of 32-bit floats. Throws if its values do not fill its shape.
Tensor read_floats(const onnx::Tensor& constant);

onnx::Node& add_node(onnx::Graph& graph, const std::string& type, const std::vector<std::string>& inputs,
                     const std::string& output, const GraphBuilder::Attributes& attributes = {});

std::int64_t integer_attribute(const onnx::Node& node, std::string_view name, std::int64_t fallback);

}  // namespace anfe
