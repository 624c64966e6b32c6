#include "anfe/inference/network.hpp"

#include <fmt/ranges.h>
#include <onnx.pb.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine.hpp"
#include "file_weights.hpp"
#include "onnx_parts.hpp"

namespace anfe {
namespace {

/// Old exporters list the weights among the inputs, which stops the engines from folding them.
void keep_only_real_inputs(onnx::Model& model) {
  std::set<std::string_view> weights;
  for (const onnx::Tensor& tensor : model.graph().initializer()) weights.insert(tensor.name());
  auto& inputs = *model.mutable_graph()->mutable_input();
  inputs.erase(std::remove_if(inputs.begin(), inputs.end(),
                              [&](const onnx::Value& v) { return weights.contains(v.name()); }),
               inputs.end());
  model.set_ir_version(std::max<std::int64_t>(model.ir_version(), 4));
  if (inputs.size() != 1) throw Error("it has {} inputs, and one is needed", inputs.size());
}

Shape declared_shape(const onnx::Value& value) {
  Shape shape;
  for (const auto& side : value.type().tensor_type().shape().dim()) {
    shape.push_back(side.dim_value() > 0 ? side.dim_value() : any_size);
  }
  return shape;
}

/// Declares `wanted` as the input's shape, and leaves the engine to infer all others from it.
void declare_input(onnx::Graph& graph, const Shape& wanted) {
  const Shape declared = declared_shape(graph.input(0));
  bool fits = declared.size() == wanted.size();
  for (std::size_t i = 1; fits && i < wanted.size(); ++i) {
    fits = declared[i] == wanted[i] || declared[i] == any_size || wanted[i] == any_size;
  }
  if (!fits) throw Error("its input has the shape {}, and {} is needed (-1 is any size)", declared, wanted);

  auto& shape = *graph.mutable_input(0)->mutable_type()->mutable_tensor_type()->mutable_shape();
  shape.Clear();
  for (const std::int64_t size : wanted) {
    auto& side = *shape.add_dim();
    if (size != any_size) side.set_dim_value(size);
  }
  graph.clear_value_info();
  for (onnx::Value& output : *graph.mutable_output())
    output.mutable_type()->mutable_tensor_type()->clear_shape();
}

/// Gives the folder in which the engine finds the weights that the graph leaves in `file`; empty if it needs
/// none.
fs::path provide_weights(onnx::Model& model, const fs::path& file, Precision precision) {
  if (!refers_to_files(model)) return {};
  if (file.empty()) throw Error("its weights lie in other files; export it as one file");
  if (precision != Precision::fp32) {
    copy_from_file(*model.mutable_graph(), file);
    return {};
  }
  const fs::path without_links = fs::canonical(file);  // ONNX Runtime follows none out of the folder
  name_file(*model.mutable_graph(), without_links.filename());
  return without_links.parent_path();
}

}  // namespace

void check_engine(const EngineOptions& options) {
  if (options.device == Device::cuda && options.precision != Precision::fp32) {
    throw UsageError("`precision` {} is for the CPU; leave it out with `device` cuda",
                     name_in(precision_names, options.precision));
  }
  if (const std::string obstacle = options.device == Device::cuda ? cuda_obstacle() : ""; !obstacle.empty())
    throw Error("`device` cuda: {}", obstacle);
  if (options.precision == Precision::bf16 && !openvino_has_bf16()) {
    throw Error("`precision` bf16: this processor has no BF16 instructions; use `precision` fp32");
  }
}

Network::Network(std::string onnx, std::string source, const Shape& input, const EngineOptions& options,
                 const std::string& weights_file)
    : source_(std::move(source)) {
  try {
    std::size_t outputs = 0;
    fs::path weights_folder;
    {
      onnx::Model model = parse_model(onnx);
      weights_folder = provide_weights(model, weights_file, options.precision);
      keep_only_real_inputs(model);
      const Shape declared = declared_shape(model.graph().input(0));
      takes_batches_ = input[0] == any_size && !declared.empty() && declared[0] == any_size;
      declare_input(*model.mutable_graph(), input);
      outputs = model.graph().output_size();
      if (outputs == 0 || !model.SerializeToString(&onnx)) throw Error("it has no output, or is too large");
    }
    engine_ = options.precision == Precision::fp32 ? start_onnxruntime(onnx, options.device, weights_folder)
                                                   : start_openvino(onnx, outputs, options);
  } catch (const std::exception& error) {
    throw Error("{}: cannot load the network: {}", source_, error.what());
  }
}

Network::Network(Network&&) noexcept = default;
Network::~Network() = default;

std::vector<std::vector<float>> Network::run(const Tensor& input) const {
  try {
    auto outputs = engine_->run(input);
    for (const auto& values : outputs) {
      if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
        throw Error("it gave values that are not numbers, so its weights are probably damaged");
      }
    }
    return outputs;
  } catch (const std::exception& error) {
    throw Error("{}: the network failed: {}", source_, error.what());
  }
}

}  // namespace anfe
