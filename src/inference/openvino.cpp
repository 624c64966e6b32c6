// OpenVINO is opened at run time, through its C interface, so that runs at full precision neither load nor
// need it. The environment has no headers for it, so the interface is declared here, and only releases whose
// headers agree with these declarations are accepted.
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "engine.hpp"

namespace anfe {
namespace {

/// Before adding one, compare this file with its `openvino/c/*.h`: the number of `F32` has changed before.
constexpr std::array checked_releases = {"2026.0.", "2026.1.", "2026.2.", "2026.3.", "2026.4."};

/// Any of OpenVINO's objects, which are opaque.
using Handle = std::unique_ptr<void, void (*)(void*)>;

/// `ov_shape_t`
struct OvShape {
  std::int64_t rank;
  const std::int64_t* dims;
};

/// `ov_version_t`
struct OvVersion {
  const char* build_number;  ///< such as "2026.0.0-63-f50a776eaea"
  const char* description;
};

/// `F32` of `ov_element_type_e`
constexpr int element_f32 = 4;

template <typename Function>
Function* function_of(void* library, const char* name) {
  void* const address = dlsym(library, name);
  if (!address) throw Error("{} lacks {}", ANFE_OPENVINO_LIBRARY, name);
  return reinterpret_cast<Function*>(address);
}

std::string version_of(void* library) {
  OvVersion version{};
  if (function_of<int(OvVersion*)>(library, "ov_get_openvino_version")(&version) != 0) return "unknown";
  std::string build_number = version.build_number;
  function_of<void(OvVersion*)>(library, "ov_version_free")(&version);
  return build_number;
}

void* open_library() {
  void* const library = dlopen(ANFE_OPENVINO_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (!library) throw Error("BF16 and int8 need OpenVINO, and {} cannot be loaded", ANFE_OPENVINO_LIBRARY);
  const std::string version = version_of(library);
  const auto is_this_one = [&](const char* release) { return version.starts_with(release); };
  if (std::ranges::none_of(checked_releases, is_this_one)) {
    throw Error("BF16 and int8 need OpenVINO {}x to {}x, and {} is version {}", checked_releases.front(),
                checked_releases.back(), ANFE_OPENVINO_LIBRARY, version);
  }
  return library;
}

template <typename Function>
Function* function(const char* name) {
  static void* const library = open_library();
  return function_of<Function>(library, name);
}

void check(int status) {
  if (status != 0) throw Error("OpenVINO: {}", function<const char*()>("ov_get_last_err_msg")());
}

template <typename... Arguments>
void call(const char* name, Arguments... arguments) {
  check(function<int(Arguments...)>(name)(arguments...));
}

/// Calls a function whose last parameter receives a new object, which `release` frees.
template <typename... Arguments>
Handle create(const char* name, const char* release, Arguments... arguments) {
  void* object = nullptr;
  call(name, arguments..., &object);
  return {object, function<void(void*)>(release)};
}

void* core() {
  static void* const shared = create("ov_core_create", "ov_core_free").release();
  return shared;
}

/// Freeing the core waits for its threads, which may still be leaving a task at exit, and use OpenVINO's own
/// statics. Those exist after a first compilation, so a static that is made then ends before they do.
void free_core_at_exit() { static const Handle owner(core(), function<void(void*)>("ov_core_free")); }

Handle compile(const std::string& onnx, const EngineOptions& options) {
  const Handle model = create("ov_core_read_model_from_memory_buffer", "ov_model_free", core(), onnx.data(),
                              onnx.size(), static_cast<void*>(nullptr));
  const std::string count = std::to_string(options.threads);
  const char* const floats = options.precision == Precision::bf16 ? "bf16" : "f32";
  void* compiled = nullptr;
  // Each caller gets a stream of one thread. A dense layer with int8 weights scales its input in groups
  // of 32.
  check(function<int(void*, void*, const char*, std::size_t, void**, ...)>("ov_core_compile_model")(
      core(), model.get(), "CPU", 10, &compiled, "INFERENCE_PRECISION_HINT", floats, "NUM_STREAMS",
      count.c_str(), "INFERENCE_NUM_THREADS", count.c_str(), "ENABLE_CPU_PINNING", "NO",
      "DYNAMIC_QUANTIZATION_GROUP_SIZE", "32"));
  free_core_at_exit();
  return {compiled, function<void(void*)>("ov_compiled_model_free")};
}

/// Callers of one compiled network hand each run to another thread and wait, which costs a small network much
/// of its time. So each caller gets a copy, if all copies together have at most this many bytes of weights.
constexpr std::size_t most_bytes_in_copies = 100'000'000;

class OpenVino : public Engine {
 public:
  OpenVino(const std::string& onnx, std::size_t outputs, const EngineOptions& options)
      : options_(options), outputs_(outputs) {
    if (onnx.size() * options.threads <= most_bytes_in_copies) {
      small_network_ = onnx;
      options_.threads = 1;
    } else {
      shared_ = compile(onnx, options_);
    }
    idle_requests_.push_back(new_request());
  }

  std::vector<std::vector<float>> run(const Tensor& input) const override {
    Handle request = take_request();
    const Handle tensor = create("ov_tensor_create_from_host_ptr", "ov_tensor_free", element_f32,
                                 OvShape{std::ssize(input.shape), input.shape.data()}, input.values.data());
    call("ov_infer_request_set_input_tensor", request.get(), tensor.get());
    call("ov_infer_request_infer", request.get());

    std::vector<std::vector<float>> results;
    for (std::size_t i = 0; i < outputs_; ++i) {
      const Handle output =
          create("ov_infer_request_get_output_tensor_by_index", "ov_tensor_free", request.get(), i);
      int element = 0;
      std::size_t count = 0;
      const float* values = nullptr;
      call("ov_tensor_get_element_type", output.get(), &element);
      if (element != element_f32) throw Error("an output is not of 32-bit floats");
      call("ov_tensor_get_size", output.get(), &count);
      call("ov_tensor_data", output.get(), &values);
      results.emplace_back(values, values + count);
    }
    const std::scoped_lock lock(mutex_);
    idle_requests_.push_back(std::move(request));
    return results;
  }

 private:
  /// A request keeps its compiled network alive.
  Handle new_request() const {
    const auto request_to = [](const Handle& compiled) {
      return create("ov_compiled_model_create_infer_request", "ov_infer_request_free", compiled.get());
    };
    return shared_ ? request_to(shared_) : request_to(compile(small_network_, options_));
  }

  Handle take_request() const {
    std::unique_lock lock(mutex_);
    if (idle_requests_.empty()) {
      lock.unlock();
      return new_request();
    }
    Handle request = std::move(idle_requests_.back());
    idle_requests_.pop_back();
    return request;
  }

  EngineOptions options_;
  std::string small_network_;  // compiled for each caller, unless there is `shared_`
  Handle shared_{nullptr, nullptr};
  std::size_t outputs_;
  mutable std::mutex mutex_;
  mutable std::vector<Handle> idle_requests_;
};

}  // namespace

std::unique_ptr<Engine> start_openvino(const std::string& onnx, std::size_t outputs,
                                       const EngineOptions& options) {
  return std::make_unique<OpenVino>(onnx, outputs, options);
}

bool openvino_has_bf16() {
  const Handle abilities =
      create("ov_core_get_property", "ov_free", core(), "CPU", "OPTIMIZATION_CAPABILITIES");
  return std::string_view(static_cast<const char*>(abilities.get())).find("BF16") != std::string_view::npos;
}

}  // namespace anfe
