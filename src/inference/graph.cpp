#include "anfe/inference/graph.hpp"

#include <fmt/format.h>
#include <onnx.pb.h>

#include "file_weights.hpp"

namespace anfe {
namespace {

onnx::Value::TensorType& declare_floats(onnx::Value& value, const std::string& name) {
  value.set_name(name);
  auto& type = *value.mutable_type()->mutable_tensor_type();
  type.set_elem_type(onnx::Tensor::FLOAT);
  return type;
}

onnx::Tensor& declare_constant(onnx::Graph& graph, onnx::Tensor::Element element, const Shape& shape) {
  onnx::Tensor& tensor = *graph.add_initializer();
  tensor.set_name(fmt::format("constant{}", graph.initializer_size()));
  tensor.set_data_type(element);
  tensor.mutable_dims()->Add(shape.begin(), shape.end());
  return tensor;
}

template <typename T>
std::string add_constant(onnx::Graph& graph, onnx::Tensor::Element element, const Shape& shape,
                         const std::vector<T>& values) {
  onnx::Tensor& tensor = declare_constant(graph, element, shape);
  tensor.set_raw_data(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  return tensor.name();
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
  return add_constant(*model_->mutable_graph(), onnx::Tensor::FLOAT, tensor.shape, tensor.values);
}

std::string GraphBuilder::weights_in_file(const Shape& shape, std::size_t offset) {
  onnx::Tensor& tensor = declare_constant(*model_->mutable_graph(), onnx::Tensor::FLOAT, shape);
  refer_to_file(tensor, offset);
  return tensor.name();
}

std::string GraphBuilder::integers(const Shape& values) {
  return add_constant(*model_->mutable_graph(), onnx::Tensor::INT64, {std::ssize(values)}, values);
}

std::string GraphBuilder::add(const std::string& type, const std::vector<std::string>& inputs,
                              const Attributes& attributes) {
  onnx::Node& node = *model_->mutable_graph()->add_node();
  node.set_op_type(type);
  node.mutable_input()->Add(inputs.begin(), inputs.end());
  node.add_output(fmt::format("value{}", model_->graph().node_size()));
  for (const auto& [name, value] : attributes) {
    onnx::Attribute& attribute = *node.add_attribute();
    attribute.set_name(name);
    if (const auto* integer = std::get_if<int>(&value)) {
      attribute.set_type(onnx::Attribute::INT);
      attribute.set_i(*integer);
    } else if (const auto* real = std::get_if<float>(&value)) {
      attribute.set_type(onnx::Attribute::FLOAT);
      attribute.set_f(*real);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      attribute.set_type(onnx::Attribute::STRING);
      attribute.set_s(*text);
    } else {
      attribute.set_type(onnx::Attribute::INTS);
      for (const std::int64_t item : std::get<Shape>(value)) attribute.add_ints(item);
    }
  }
  return node.output(0);
}

std::string GraphBuilder::finish(const std::string& output) {
  declare_floats(*model_->mutable_graph()->add_output(), output);
  return model_->SerializeAsString();
}

}  // namespace anfe
