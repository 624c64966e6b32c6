#include "file_weights.hpp"

#include <algorithm>

#include "anfe/weights/store.hpp"

namespace anfe {
namespace {

constexpr int external_location = 1;

void add_setting(onnx::Tensor& tensor, const std::string& key, const std::string& value) {
  onnx::Setting& setting = *tensor.add_external_data();
  setting.set_key(key);
  setting.set_value(value);
}

std::size_t number_set(const onnx::Tensor& tensor, const std::string& key) {
  return std::stoull(std::ranges::find(tensor.external_data(), key, &onnx::Setting::key)->value());
}

bool refers_to_file(const onnx::Tensor& tensor) { return tensor.data_location() == external_location; }
bool refers_to_file(const onnx::SparseTensor& tensor) {
  return refers_to_file(tensor.values()) || refers_to_file(tensor.indices());
}
bool refers_to_file(const onnx::Attribute& attribute);
bool refers_to_file(const onnx::Node& node);
bool refers_to_file(const onnx::Graph& graph);
bool refers_to_file(const onnx::Function& function);

template <typename Parts>
bool any_refers_to_file(const Parts& parts) {
  return std::ranges::any_of(parts, [](const auto& part) { return refers_to_file(part); });
}

bool refers_to_file(const onnx::Attribute& attribute) {
  return refers_to_file(attribute.t()) || refers_to_file(attribute.sparse_tensor()) ||
         refers_to_file(attribute.g()) || any_refers_to_file(attribute.tensors()) ||
         any_refers_to_file(attribute.graphs());
}

bool refers_to_file(const onnx::Node& node) { return any_refers_to_file(node.attribute()); }

bool refers_to_file(const onnx::Graph& graph) {
  return any_refers_to_file(graph.initializer()) || any_refers_to_file(graph.sparse_initializer()) ||
         any_refers_to_file(graph.node());
}

bool refers_to_file(const onnx::Function& function) {
  return any_refers_to_file(function.node()) || any_refers_to_file(function.attribute_proto());
}

}  // namespace

void refer_to_file(onnx::Tensor& tensor, std::size_t offset) {
  std::size_t length = sizeof(float);
  for (const std::int64_t side : tensor.dims()) length *= side;
  tensor.set_data_location(external_location);
  add_setting(tensor, "offset", std::to_string(offset));
  add_setting(tensor, "length", std::to_string(length));
}

bool refers_to_files(const onnx::Model& model) {
  return refers_to_file(model.graph()) || any_refers_to_file(model.functions());
}

void name_file(onnx::Graph& graph, const fs::path& file_name) {
  for (onnx::Tensor& tensor : *graph.mutable_initializer()) {
    if (refers_to_file(tensor)) add_setting(tensor, "location", file_name);
  }
}

void copy_from_file(onnx::Graph& graph, const fs::path& file) {
  const std::string bytes = read_file(file, max_weights_bytes);
  for (onnx::Tensor& tensor : *graph.mutable_initializer()) {
    if (!refers_to_file(tensor)) continue;
    tensor.set_raw_data(bytes.substr(number_set(tensor, "offset"), number_set(tensor, "length")));
    tensor.clear_external_data();
    tensor.clear_data_location();
  }
}

}  // namespace anfe
