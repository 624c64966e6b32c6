// anfenet in LibTorch. The inference graph of src/embed/anfenet.cpp must compute the same.
#include <torch/optim/adamw.h>

#include <map>

#include "anfenet_trainer.hpp"
#include "torch_shards.hpp"
#include "torch_state.hpp"

namespace anfe {
namespace {

constexpr std::size_t cpu_shard = 32;

/// The log-odds are this times the cosine between the embedding and the first axis. So the class decides an
/// embedding's direction, and averages of a few faces are enough to tell the classes apart.
constexpr double cosine_scale = 10;

constexpr double weight_decay = 0.01;
constexpr double max_gradient_norm = 1;

/// So that a bias which starts at zero can move.
constexpr double least_bias_size = 0.02;

class TorchAnfenet : public AnfenetTrainer {
 public:
  explicit TorchAnfenet(const AnfenetSetup& setup)
      : setup_(setup),
        shards_(cpu_shard, setup.jobs),
        number_type_(shards_.device().is_cuda() || setup.precision == Precision::bf16 ? torch::kBFloat16
                                                                                      : torch::kFloat),
        mean_(shards_.to_device(setup.pixels.mean, {1, 3, 1, 1})),
        deviation_(shards_.to_device(setup.pixels.deviation, {1, 3, 1, 1})) {
    const std::vector<Anfenet::Block>& blocks = setup_.network.blocks;
    bool learns = setup.frozen_blocks == 0;
    Anfenet::for_each_convolution(setup_.network, [&](const std::string& /*name*/, const Convolution& layer) {
      learns = learns || &layer == &blocks[setup.frozen_blocks].first;
      add_layer(layer, learns);
    });
    for (const Convolution& layer : setup_.teacher_layers) add_layer(layer, true);

    std::vector<torch::optim::OptimizerParamGroup> groups;
    for (const torch::Tensor& tensor : learned_) {
      const bool is_bias = tensor.dim() == 1;
      const double size = tensor.square().mean().sqrt().item<double>();
      sizes_.push_back(std::max(size, is_bias ? least_bias_size : 1e-4));
      auto options = std::make_unique<torch::optim::AdamWOptions>();
      options->betas({0.9, 0.99}).weight_decay(is_bias ? 0 : weight_decay / sizes_.back());
      groups.emplace_back(TorchTensors{tensor}, std::move(options));
    }
    adam_.emplace(groups);
  }

  std::vector<float> step(const FaceBatch& batch, double learning_rate) override {
    const auto forward = [&](Shards::Shard shard) {
      const torch::Tensor embeddings = embed(batch, shard);
      const torch::Tensor log_odds = log_odds_of(embeddings);
      const torch::Tensor female =
          shards_.to_device(std::span(batch.female).subspan(shard.first, shard.count), {log_odds.size(0)});
      const torch::Tensor entropy =
          torch::binary_cross_entropy_with_logits(log_odds, female, {}, {}, at::Reduction::Sum);
      return Shards::Outputs{log_odds, entropy + distance_to_teachers(embeddings, batch, shard)};
    };
    std::vector<float> log_odds = shards_.set_gradients(batch.female.size(), learned_, forward);
    clip_gradients();
    for (std::size_t i = 0; i < sizes_.size(); ++i)
      adam_->param_groups()[i].options().set_lr(learning_rate * sizes_[i]);
    adam_->step();
    return log_odds;
  }

  std::vector<float> score(const FaceBatch& batch) const override {
    return shards_.score(batch.female.size(),
                         [&](Shards::Shard shard) { return log_odds_of(embed(batch, shard)); });
  }

  Anfenet network() const override {
    Anfenet trained = setup_.network;
    auto next = weights_.begin();
    Anfenet::for_each_convolution(trained, [&](const std::string& /*name*/, Convolution& layer) {
      layer.weights.values = values_of(*next++);
      layer.bias.values = values_of(*next++);
    });
    return trained;
  }

  std::string save() const override { return save_state(*adam_, learned_); }
  void restore(const std::string& saved) override {
    restore_state(saved, shards_.device(), *adam_, learned_);
  }
  std::string device() const override { return shards_.device().str(); }

 private:
  void add_layer(const Convolution& layer, bool learns) {
    position_of_[&layer] = weights_.size();
    const torch::Tensor filters = shards_.to_device(layer.weights.values, layer.weights.shape);
    const torch::Tensor bias = shards_.to_device(layer.bias.values, layer.bias.shape);
    for (const torch::Tensor& tensor : {filters.contiguous(at::MemoryFormat::ChannelsLast), bias}) {
      weights_.push_back(tensor);
      if (learns) learned_.push_back(tensor.requires_grad_());
    }
  }

  torch::Tensor convolve(const torch::Tensor& input, const Convolution& layer, int stride = 1) const {
    const std::size_t position = position_of_.at(&layer);
    const torch::Tensor weights = weights_[position].to(input.scalar_type());
    const torch::Tensor bias = weights_[position + 1].to(input.scalar_type());
    return torch::conv2d(input, weights, bias, stride, layer.padding_at(stride));
  }

  torch::Tensor normalised_pixels(const FaceBatch& batch, Shards::Shard shard) const {
    const Shape shape = {static_cast<std::int64_t>(shard.count), batch.size.height, batch.size.width, 3};
    auto* first = const_cast<uchar*>(batch.pictures.ptr(shard.first));
    torch::Tensor pixels = torch::from_blob(first, shape, torch::kByte).to(shards_.device());
    if (!setup_.pixels.bgr) pixels = pixels.flip(3);
    pixels = (pixels.permute({0, 3, 1, 2}) - mean_) / deviation_;
    return pixels.to(number_type_).contiguous(at::MemoryFormat::ChannelsLast);
  }

  /// Gives [faces, values, 1, 1].
  torch::Tensor embed(const FaceBatch& batch, Shards::Shard shard) const {
    const Anfenet& network = setup_.network;
    torch::Tensor x = convolve(normalised_pixels(batch, shard), network.stem, 2);
    x = torch::max_pool2d(x, 3, 2).relu();
    for (const Anfenet::Block& block : network.blocks) {
      const torch::Tensor hidden = convolve(x, block.first, block.shortcut ? 2 : 1).relu_();
      if (block.shortcut) x = convolve(torch::avg_pool2d(x, 2), *block.shortcut);
      x = (convolve(hidden, block.second) + x).relu_();
    }
    x = x.to(torch::kFloat).mean({2, 3}, /*keepdim=*/true);
    return convolve(torch::layer_norm(x, {x.size(1), 1, 1}), network.embedding);
  }

  static torch::Tensor log_odds_of(const torch::Tensor& embeddings) {
    const torch::Tensor rows = embeddings.flatten(1);
    return cosine_scale * rows.select(1, 0) / rows.norm(2, 1);
  }

  /// Summed over the faces and the teachers.
  torch::Tensor distance_to_teachers(const torch::Tensor& embeddings, const FaceBatch& batch,
                                     Shards::Shard shard) const {
    torch::Tensor sum = torch::zeros({}, shards_.device());
    if (setup_.teacher_layers.empty()) return sum;
    const std::size_t width = batch.teacher_vectors.cols;
    const torch::Tensor wanted =
        shards_.to_device({batch.teacher_vectors.ptr<float>(shard.first), shard.count * width},
                          {embeddings.size(0), batch.teacher_vectors.cols});
    std::int64_t first_value = 0;
    for (const Convolution& layer : setup_.teacher_layers) {
      const torch::Tensor guessed = convolve(embeddings, layer).flatten(1);
      sum = sum + (1 - torch::cosine_similarity(guessed, wanted.narrow(1, first_value, layer.after()))).sum();
      first_value += layer.after();
    }
    return sum;
  }

  /// LibTorch's own function would wait for the GPU.
  void clip_gradients() {
    TorchTensors gradients;
    for (const torch::Tensor& tensor : learned_) gradients.push_back(tensor.grad());
    const torch::Tensor norm = torch::stack(at::_foreach_norm(gradients)).norm();
    at::_foreach_mul_(gradients, (max_gradient_norm / norm).clamp_max(1));
  }

  AnfenetSetup setup_;
  Shards shards_;
  torch::ScalarType number_type_;
  torch::Tensor mean_;
  torch::Tensor deviation_;
  TorchTensors weights_;  // each layer's filters, then its bias
  TorchTensors learned_;  // those that are not frozen
  std::map<const Convolution*, std::size_t> position_of_;
  std::vector<double> sizes_;  // of each learned tensor at the start, as its root mean square
  std::optional<torch::optim::AdamW> adam_;
};

}  // namespace

void anfe_make_anfenet_trainer(const AnfenetSetup& setup, std::unique_ptr<AnfenetTrainer>& trainer) {
  trainer = std::make_unique<TorchAnfenet>(setup);
}

}  // namespace anfe
