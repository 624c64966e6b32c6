#include "trained.hpp"

#include "anfe/classify/arrays.hpp"

namespace anfe {
namespace {

constexpr Named<Layer::Kind> kind_names[] = {{"convolution", Layer::Kind::convolution},
                                             {"pooling", Layer::Kind::pooling},
                                             {"dropout", Layer::Kind::dropout},
                                             {"dense", Layer::Kind::dense},
                                             {"output", Layer::Kind::output}};

Json tensor_to_json(const Tensor& tensor, Eigen::Index rows) {
  return matrix_to_json(Matrix::Map(tensor.values.data(), rows, std::ssize(tensor.values) / rows));
}

}  // namespace

Tensor tensor_of(const Matrix& matrix, Shape shape) {
  return {std::move(shape), {matrix.data(), matrix.data() + matrix.size()}};
}

TrainedLayers::TrainedLayers(Layers layers, const Shape& input)
    : layers_(std::move(layers)),
      network_([this, input] { return Network(to_onnx(layers_, input), "the trained network", input, {}); }) {
}

double TrainedLayers::score(const Tensor& input) const { return network_.get().run(input).at(0).at(0); }

Json TrainedLayers::to_json() const {
  Json list = Json::array();
  for (const Layer& layer : layers_) {
    Json& entry = list.emplace_back(Json{{"kind", name_in(kind_names, layer.kind)}});
    if (!layer.has_weights()) continue;
    entry["weights"] = tensor_to_json(layer.weights, layer.weights.shape[0]);
    entry["bias"] = tensor_to_json(layer.bias, 1);
  }
  return list;
}

Layers layers_from_json(const Json& json, const Shape& input) {
  std::int64_t channels = input[1], side = input.size() == 4 ? input[2] : 1;
  Layers layers;
  for (const Json& entry : json.get_ref<const Json::array_t&>()) {
    Layer& layer = layers.emplace_back(named(kind_names, entry.at("kind").get<std::string>(), "layer").value);
    if (layer.kind == Layer::Kind::pooling) side /= 2;
    if (!layer.has_weights()) continue;
    const bool convolves = layer.kind == Layer::Kind::convolution;
    const Matrix weights =
        matrix_from_json(entry.at("weights"), Eigen::Dynamic, channels * (convolves ? 9 : side * side));
    layer.weights = tensor_of(
        weights, convolves ? Shape{weights.rows(), channels, 3, 3} : Shape{weights.rows(), weights.cols()});
    channels = weights.rows();
    layer.bias = tensor_of(matrix_from_json(entry.at("bias"), 1, channels), {channels});
    if (!convolves) side = 1;
  }
  if (layers.empty() || layers.back().kind != Layer::Kind::output || channels != 1)
    throw Error("the layers do not end in one output");
  return layers;
}

}  // namespace anfe
