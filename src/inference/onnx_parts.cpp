#include "onnx_parts.hpp"

#include <algorithm>
#include <numeric>

#include "anfe/base/error.hpp"

namespace anfe {

onnx::Model parse_model(const std::string& bytes) {
  onnx::Model model;
  if (!model.ParseFromString(bytes) || !model.has_graph()) throw Error("it is damaged, or not an ONNX file");
  return model;
}

onnx::Value::TensorType& declare_floats(onnx::Value& value, const std::string& name) {
  value.set_name(name);
  auto& type = *value.mutable_type()->mutable_tensor_type();
  type.set_elem_type(onnx::Tensor::FLOAT);
  return type;
}

onnx::Tensor& declare_constant(onnx::Graph& graph, const std::string& name, onnx::Tensor::Element element,
                               const Shape& shape) {
  onnx::Tensor& tensor = *graph.add_initializer();
  tensor.set_name(name);
  tensor.set_data_type(element);
  tensor.mutable_dims()->Add(shape.begin(), shape.end());
  return tensor;
}

Tensor read_floats(const onnx::Tensor& constant) {
  Tensor tensor{{constant.dims().begin(), constant.dims().end()},
                {constant.float_data().begin(), constant.float_data().end()}};
  if (constant.has_raw_data()) {
    tensor.values.resize(constant.raw_data().size() / sizeof(float));
    constant.raw_data().copy(reinterpret_cast<char*>(tensor.values.data()),
                             tensor.values.size() * sizeof(float));
  }
  const double count = std::accumulate(tensor.shape.begin(), tensor.shape.end(), 1.0, std::multiplies());
  if (count != static_cast<double>(tensor.values.size()))
    throw Error("the length of {} does not fit its shape", constant.name());
  return tensor;
}

onnx::Node& add_node(onnx::Graph& graph, const std::string& type, const std::vector<std::string>& inputs,
                     const std::string& output, const GraphBuilder::Attributes& attributes) {
  onnx::Node& node = *graph.add_node();
  node.set_op_type(type);
  node.mutable_input()->Add(inputs.begin(), inputs.end());
  node.add_output(output);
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
  return node;
}

std::int64_t integer_attribute(const onnx::Node& node, std::string_view name, std::int64_t fallback) {
  const auto found = std::ranges::find(node.attribute(), name, &onnx::Attribute::name);
  return found == node.attribute().end() ? fallback : found->i();
}

}  // namespace anfe
