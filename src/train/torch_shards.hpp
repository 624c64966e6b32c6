#pragma once

#include <ATen/Parallel.h>
#include <torch/csrc/autograd/autograd.h>
#include <torch/cuda.h>
#include <torch/types.h>

#include <span>

#include "anfe/base/parallel.hpp"
#include "anfe/inference/tensor.hpp"

namespace anfe {

using TorchTensors = std::vector<torch::Tensor>;

inline std::vector<float> values_of(const torch::Tensor& tensor) {
  const torch::Tensor plain = tensor.detach().cpu().contiguous();
  return {plain.data_ptr<float>(), plain.data_ptr<float>() + plain.numel()};
}

/// Spreads a batch over the device. On a CPU it is cut into shards, each for one thread. Their gradients are
/// added in order, so the result does not depend on the number of threads.
class Shards {
 public:
  /// The examples of a batch that one call works on.
  struct Shard {
    std::size_t number;
    std::size_t first;
    std::size_t count;
  };

  struct Outputs {
    torch::Tensor log_odds;
    torch::Tensor summed_loss;
  };

  Shards(std::size_t cpu_shard, int jobs)
      : device_(torch::cuda::is_available() ? torch::kCUDA : torch::kCPU),
        size_(device_.is_cuda() ? gpu_shard : cpu_shard),
        jobs_(device_.is_cuda() ? 1 : jobs) {
    at::set_num_threads(1);
  }
  ~Shards() { at::set_num_threads(threads_before_); }
  Shards(const Shards&) = delete;
  Shards& operator=(const Shards&) = delete;

  const torch::Device& device() const { return device_; }

  torch::Tensor to_device(std::span<const float> values, const Shape& shape) const {
    return torch::from_blob(const_cast<float*>(values.data()), shape).clone().to(device_);
  }

  /// Joins the log-odds that `forward` gives for each shard of a batch of `count`.
  std::vector<float> score(std::size_t count, const std::function<torch::Tensor(Shard)>& forward) const {
    return join(count, [&](Shard shard) {
      const torch::NoGradGuard no_gradients;
      return forward(shard);
    });
  }

  /// The same, and sets the gradient of each of `weights` to that of the batch's mean loss.
  std::vector<float> set_gradients(std::size_t count, const TorchTensors& weights,
                                   const std::function<Outputs(Shard)>& forward) const {
    std::vector<TorchTensors> gradients(shards_in(count));
    std::vector<float> log_odds = join(count, [&](Shard shard) {
      const Outputs outputs = forward(shard);
      const torch::Tensor share_of_mean = outputs.summed_loss / static_cast<double>(count);
      gradients[shard.number] = torch::autograd::grad({share_of_mean}, weights);
      return outputs.log_odds;
    });
    for (std::size_t i = 0; i < weights.size(); ++i) {
      torch::Tensor& sum = weights[i].mutable_grad();
      sum = gradients[0][i].contiguous(weights[i].suggest_memory_format());
      for (const TorchTensors& more : std::span(gradients).subspan(1)) sum += more[i];
    }
    return log_odds;
  }

 private:
  static constexpr std::size_t gpu_shard = 512;

  std::size_t shards_in(std::size_t count) const { return (count + size_ - 1) / size_; }

  std::vector<float> join(std::size_t count, const std::function<torch::Tensor(Shard)>& run) const {
    std::vector<float> joined(count);
    parallel_for(shards_in(count), jobs_, [&](std::size_t number) {
      at::init_num_threads();  // a new thread would use all cores
      const std::size_t first = number * size_;
      std::ranges::copy(values_of(run({number, first, std::min(size_, count - first)})), &joined[first]);
    });
    return joined;
  }

  torch::Device device_;
  std::size_t size_;
  int jobs_;
  int threads_before_ = at::get_num_threads();  // the program may use LibTorch too
};

}  // namespace anfe
