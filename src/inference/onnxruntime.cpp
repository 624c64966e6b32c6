#include <onnxruntime/core/session/onnxruntime_cxx_api.h>
#include <onnxruntime/core/session/onnxruntime_session_options_config_keys.h>

#include <algorithm>

#include "anfe/inference/graph.hpp"
#include "engine.hpp"

namespace anfe {
namespace {

/// Failures come as exceptions, so the log stays silent.
Ort::Env& environment() {
  static Ort::Env shared(ORT_LOGGING_LEVEL_FATAL, "anfe");
  return shared;
}

Ort::Session open_session(const std::string& onnx, Device device, const std::string& weights_folder) {
  Ort::Env& shared = environment();
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  if (!weights_folder.empty())
    options.AddConfigEntry(kOrtSessionOptionsModelExternalInitializersFileFolderPath, weights_folder.c_str());
  if (device == Device::cuda) {
    Ort::CUDAProviderOptions cuda;
    // TF32 would round the products, and a search for algorithms would be repeated for each batch size.
    cuda.Update({{"use_tf32", "0"}, {"cudnn_conv_algo_search", "HEURISTIC"}});
    options.AppendExecutionProvider_CUDA_V2(*cuda);
  }
  return {shared, onnx.data(), onnx.size(), options};
}

class OnnxRuntime : public Engine {
 public:
  OnnxRuntime(const std::string& onnx, Device device, const std::string& weights_folder)
      : session_(open_session(onnx, device, weights_folder)),
        input_(session_.GetInputNames().at(0)),
        outputs_(session_.GetOutputNames()) {}

  std::vector<std::vector<float>> run(const Tensor& input) const override {
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
    const auto tensor =
        Ort::Value::CreateTensor<float>(memory, const_cast<float*>(input.values.data()), input.values.size(),
                                        input.shape.data(), input.shape.size());
    const char* input_name = input_.c_str();
    std::vector<const char*> names(outputs_.size());
    std::ranges::transform(outputs_, names.begin(), &std::string::c_str);

    std::vector<std::vector<float>> results;
    for (const Ort::Value& output :
         session_.Run(Ort::RunOptions(), &input_name, &tensor, 1, names.data(), names.size())) {
      const auto info = output.GetTensorTypeAndShapeInfo();
      if (info.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT)
        throw Error("an output is not of 32-bit floats");
      const auto* values = output.GetTensorData<float>();
      results.emplace_back(values, values + info.GetElementCount());
    }
    return results;
  }

 private:
  mutable Ort::Session session_;  // `Run` is thread-safe, but not const
  std::string input_;
  std::vector<std::string> outputs_;
};

}  // namespace

std::unique_ptr<Engine> start_onnxruntime(const std::string& onnx, Device device,
                                          const std::string& weights_folder) {
  return std::make_unique<OnnxRuntime>(onnx, device, weights_folder);
}

std::string cuda_obstacle() {
  if (std::ranges::count(Ort::GetAvailableProviders(), "CUDAExecutionProvider") == 0)
    return "this build's ONNX Runtime has no CUDA provider; build in the environment of "
           "environment-cuda.yml, or use `device` cpu";
  try {
    GraphBuilder trial({1});
    open_session(trial.finish(trial.add("Relu", {GraphBuilder::input()})), Device::cuda, "");
    return "";
  } catch (const Ort::Exception& error) {
    // The cause stands among source paths and function signatures.
    std::string_view cause = error.what();
    if (const std::size_t start = cause.find("CUDA failure"); start != std::string_view::npos)
      cause = cause.substr(start, cause.find(" ;", start) - start);
    return fmt::format("no GPU can be used ({}); check its driver, or use `device` cpu", cause);
  }
}

}  // namespace anfe
