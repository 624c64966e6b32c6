// The only file that sees LibTorch.
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <torch/csrc/autograd/autograd.h>
#include <torch/cuda.h>
#include <torch/optim/adam.h>
#include <torch/serialize/archive.h>

#include <sstream>

#include "anfe/base/parallel.hpp"
#include "trainer.hpp"

namespace anfe {
namespace {

using TorchTensors = std::vector<torch::Tensor>;

std::vector<float> values_of(const torch::Tensor& tensor) {
  const torch::Tensor plain = tensor.detach().cpu().contiguous();
  return {plain.data_ptr<float>(), plain.data_ptr<float>() + plain.numel()};
}

class TorchTrainer : public Trainer {
 public:
  explicit TorchTrainer(const TrainerSetup& setup)
      : layers_(setup.layers),
        device_(torch::cuda::is_available() ? torch::kCUDA : torch::kCPU),
        shard_(device_.is_cuda() ? gpu_shard : setup.shard),
        jobs_(device_.is_cuda() ? 1 : setup.jobs) {
    at::set_num_threads(1);
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      if (!layers_[i].has_weights()) continue;
      for (const Tensor* tensor : {&layers_[i].weights, &layers_[i].bias}) {
        weights_.push_back(to_torch(tensor->values, tensor->shape));
        if (i >= setup.frozen) learned_.push_back(weights_.back().requires_grad_());
      }
    }
    adam_.emplace(learned_);
    copy_to_best();
  }

  std::vector<float> step(const Inputs& inputs, std::span<const float> targets, double learning_rate,
                          std::uint64_t seed) override {
    std::vector<TorchTensors> gradients(shards_in(targets.size()));
    const auto learn = [&](const torch::Tensor& input, std::size_t shard) {
      const torch::Tensor log_odds = forward(input, at::detail::createCPUGenerator(seed + shard));
      const auto wanted = targets.subspan(shard * shard_, input.size(0));
      const torch::Tensor losses = torch::binary_cross_entropy_with_logits(
          log_odds, to_torch(wanted, {input.size(0)}), {}, {}, at::Reduction::Sum);
      gradients[shard] = torch::autograd::grad({losses / static_cast<double>(targets.size())}, learned_);
      return log_odds;
    };
    std::vector<float> log_odds = by_shards(inputs, targets.size(), learn);
    for (std::size_t i = 0; i < learned_.size(); ++i) {
      learned_[i].mutable_grad() = gradients[0][i].contiguous();
      for (const TorchTensors& more : std::span(gradients).subspan(1)) learned_[i].mutable_grad() += more[i];
    }
    adam_->param_groups()[0].options().set_lr(learning_rate);
    adam_->step();
    return log_odds;
  }

  std::vector<float> score(const Inputs& inputs, std::size_t count) const override {
    return by_shards(inputs, count, [&](const torch::Tensor& input, std::size_t /*shard*/) {
      const torch::NoGradGuard no_gradients;
      return forward(input, std::nullopt);
    });
  }

  void mark_best() override { copy_to_best(); }

  Layers best() const override {
    Layers layers = layers_;
    auto next = best_.rbegin();  // the learned layers are the last ones
    for (auto layer = layers.rbegin(); next != best_.rend(); ++layer) {
      if (!layer->has_weights()) continue;
      layer->bias.values = values_of(*next++);
      layer->weights.values = values_of(*next++);
    }
    return layers;
  }

  std::string save() const override {
    torch::serialize::OutputArchive archive;
    adam_->save(archive);
    for (std::size_t i = 0; i < learned_.size(); ++i) {
      archive.write("present" + std::to_string(i), learned_[i]);
      archive.write("best" + std::to_string(i), best_[i]);
    }
    std::ostringstream stream;
    archive.save_to(stream);
    return std::move(stream).str();
  }

  void restore(const std::string& saved) override {
    torch::serialize::InputArchive archive;
    archive.load_from(saved.data(), saved.size(), device_);
    adam_->load(archive);
    for (std::size_t i = 0; i < learned_.size(); ++i) {
      archive.read("present" + std::to_string(i), learned_[i]);
      archive.read("best" + std::to_string(i), best_[i]);
    }
  }

  std::string device() const override { return device_.str(); }

 private:
  static constexpr std::size_t gpu_shard = 256;

  void copy_to_best() {
    best_.clear();
    for (const torch::Tensor& tensor : learned_) best_.push_back(tensor.detach().clone());
  }

  torch::Tensor to_torch(std::span<const float> values, const Shape& shape) const {
    return torch::from_blob(const_cast<float*>(values.data()), shape).clone().to(device_);
  }

  std::size_t shards_in(std::size_t count) const { return (count + shard_ - 1) / shard_; }

  /// Joins what `run` gives for each shard's input.
  std::vector<float> by_shards(
      const Inputs& inputs, std::size_t count,
      const std::function<torch::Tensor(const torch::Tensor&, std::size_t)>& run) const {
    std::vector<float> joined(count);
    parallel_for(shards_in(count), jobs_, [&](std::size_t shard) {
      at::init_num_threads();  // a new thread would use all cores
      const std::size_t first = shard * shard_;
      const Tensor input = inputs(first, std::min(shard_, count - first));
      std::ranges::copy(values_of(run(to_torch(input.values, input.shape), shard)), &joined[first]);
    });
    return joined;
  }

  /// Dropout is applied if there is a source of chance.
  torch::Tensor forward(torch::Tensor x, const std::optional<at::Generator>& chance) const {
    // Convolution and pooling are much faster in this layout.
    if (x.dim() == 4) x = x.contiguous(at::MemoryFormat::ChannelsLast);
    auto next = weights_.begin();
    for (const Layer& layer : layers_) {
      if (layer.kind == Layer::Kind::pooling) {
        x = torch::max_pool2d(x, 2);
      } else if (layer.kind == Layer::Kind::dropout) {
        if (chance) x = x * (torch::rand(x.sizes(), chance).to(device_) < 0.5) * 2;
      } else {
        const torch::Tensor &weights = *next++, &bias = *next++;
        x = layer.kind == Layer::Kind::convolution ? torch::conv2d(x, weights, bias, 1, 1)
                                                   : torch::linear(x.flatten(1), weights, bias);
        if (layer.kind != Layer::Kind::output) x = x.relu_();
      }
    }
    return x.flatten();
  }

  Layers layers_;
  torch::Device device_;
  std::size_t shard_;
  int jobs_;
  TorchTensors weights_;  // each layer's weights, then its bias
  TorchTensors learned_;  // those that are not frozen
  TorchTensors best_;
  std::optional<torch::optim::Adam> adam_;
};

}  // namespace

void anfe_make_trainer(const TrainerSetup& setup, std::unique_ptr<Trainer>& trainer) {
  trainer = std::make_unique<TorchTrainer>(setup);
}

}  // namespace anfe
