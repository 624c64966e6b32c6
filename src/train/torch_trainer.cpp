// Plain feed-forward networks in LibTorch.
#include <ATen/CPUGeneratorImpl.h>
#include <torch/optim/adam.h>

#include "torch_shards.hpp"
#include "torch_state.hpp"
#include "trainer.hpp"

namespace anfe {
namespace {

class TorchTrainer : public Trainer {
 public:
  explicit TorchTrainer(const TrainerSetup& setup) : layers_(setup.layers), shards_(setup.shard, setup.jobs) {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      if (!layers_[i].has_weights()) continue;
      for (const Tensor* tensor : {&layers_[i].weights, &layers_[i].bias}) {
        weights_.push_back(shards_.to_device(tensor->values, tensor->shape));
        if (i >= setup.frozen) learned_.push_back(weights_.back().requires_grad_());
      }
    }
    adam_.emplace(learned_);
    copy_to_best();
  }

  std::vector<float> step(const Inputs& inputs, std::span<const float> targets, double learning_rate,
                          std::uint64_t seed) override {
    std::vector<float> log_odds = shards_.set_gradients(targets.size(), learned_, [&](Shards::Shard shard) {
      const torch::Tensor answers =
          forward(input_of(inputs, shard), at::detail::createCPUGenerator(seed + shard.number));
      const torch::Tensor wanted =
          shards_.to_device(targets.subspan(shard.first, shard.count), {answers.size(0)});
      return Shards::Outputs{
          answers, torch::binary_cross_entropy_with_logits(answers, wanted, {}, {}, at::Reduction::Sum)};
    });
    adam_->param_groups()[0].options().set_lr(learning_rate);
    adam_->step();
    return log_odds;
  }

  std::vector<float> score(const Inputs& inputs, std::size_t count) const override {
    return shards_.score(count,
                         [&](Shards::Shard shard) { return forward(input_of(inputs, shard), std::nullopt); });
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

  std::string save() const override { return save_state(*adam_, present_and_best()); }

  void restore(const std::string& saved) override {
    restore_state(saved, shards_.device(), *adam_, present_and_best());
  }

  std::string device() const override { return shards_.device().str(); }

 private:
  void copy_to_best() {
    best_.clear();
    for (const torch::Tensor& tensor : learned_) best_.push_back(tensor.detach().clone());
  }

  TorchTensors present_and_best() const {
    TorchTensors both = learned_;
    both.insert(both.end(), best_.begin(), best_.end());
    return both;
  }

  torch::Tensor input_of(const Inputs& inputs, Shards::Shard shard) const {
    const Tensor input = inputs(shard.first, shard.count);
    return shards_.to_device(input.values, input.shape);
  }

  /// Dropout is applied if there is a source of chance.
  torch::Tensor forward(torch::Tensor x, const std::optional<at::Generator>& random) const {
    // Convolution and pooling are much faster in this layout.
    if (x.dim() == 4) x = x.contiguous(at::MemoryFormat::ChannelsLast);
    auto next = weights_.begin();
    for (const Layer& layer : layers_) {
      if (layer.kind == Layer::Kind::pooling) {
        x = torch::max_pool2d(x, 2);
      } else if (layer.kind == Layer::Kind::dropout) {
        if (random) x = x * (torch::rand(x.sizes(), random).to(x.device()) < 0.5) * 2;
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
  Shards shards_;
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
