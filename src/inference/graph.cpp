#include "anfe/inference/graph.hpp"

#include <fmt/format.h>
#include <onnx.pb.h>

#include "file_weights.hpp"
#include "onnx_parts.hpp"

namespace anfe {
namespace {

std::string next_constant(const onnx::Graph& graph) {
  return fmt::format("constant{}", graph.initializer_size() + 1);
}

}  // namespace

GraphBuilder::GraphBuilder(const Shape& input_shape) : model_(std::make_unique<onnx::Model>()) {
  model_->set_ir_version(9);
  model_->add_opset_import()->set_version(20);
  model_->mutable_graph()->set_name("anfe");
  auto& shape = *declare_floats(*model_->mutable_graph()->add_input(), input()).mutable_shape();
  for (const std::int64_t size : input_shape) {
    auto& side = *shape.add_dim();
    if (size != any_size) side.set_dim_value(size);
  }
}

GraphBuilder::~GraphBuilder() = default;

std::string GraphBuilder::weights(const Tensor& tensor) {
  onnx::Graph& graph = *model_->mutable_graph();
  return add_constant(graph, next_constant(graph), onnx::Tensor::FLOAT, tensor.shape, tensor.values);
}

std::string GraphBuilder::weights_in_file(const Shape& shape, std::size_t offset) {
  onnx::Graph& graph = *model_->mutable_graph();
  onnx::Tensor& tensor = declare_constant(graph, next_constant(graph), onnx::Tensor::FLOAT, shape);
  refer_to_file(tensor, offset);
  return tensor.name();
}

std::string GraphBuilder::integers(const Shape& values) {
  onnx::Graph& graph = *model_->mutable_graph();
  return add_constant(graph, next_constant(graph), onnx::Tensor::INT64, {std::ssize(values)}, values);
}

std::string GraphBuilder::add(const std::string& type, const std::vector<std::string>& inputs,
                              const Attributes& attributes) {
  onnx::Graph& graph = *model_->mutable_graph();
  return add_node(graph, type, inputs, fmt::format("value{}", graph.node_size() + 1), attributes).output(0);
}

std::string GraphBuilder::finish(const std::string& output) {
  declare_floats(*model_->mutable_graph()->add_output(), output);
  return model_->SerializeAsString();
}

}  // namespace anfe
