#include "anfenet_start.hpp"

#include "training.hpp"

namespace anfe {
namespace {

constexpr int embedding_width = 128;

/// Passes each channel on and fills the further ones with zeros, as dlib's shortcuts do.
Convolution identity(std::int64_t before, std::int64_t after) {
  Convolution layer{{{after, before, 1, 1}, std::vector<float>(after * before)},
                    {{after}, std::vector<float>(after)}};
  for (std::int64_t channel = 0; channel < before; ++channel)
    layer.weights.values[channel * before + channel] = 1;
  return layer;
}

}  // namespace

Convolution new_projection(std::int64_t before, std::int64_t after, std::uint64_t seed) {
  Layer dense = new_layer(Layer::Kind::dense, before, after, seed);
  return {{{after, before, 1, 1}, std::move(dense.weights.values)}, std::move(dense.bias)};
}

Anfenet shorten(DlibResNet dlib, const std::vector<int>& blocks, std::uint64_t seed) {
  if (blocks.empty() || blocks.size() > dlib.stages.size())
    throw UsageError("`blocks` takes a count for each of up to {} stages", dlib.stages.size());
  Anfenet network{std::move(dlib.stem)};
  for (std::size_t stage = 0; stage < blocks.size(); ++stage) {
    std::vector<ResidualBlock>& available = dlib.stages[stage];
    if (blocks[stage] < 1 || blocks[stage] > std::ssize(available))
      throw UsageError("`blocks`: stage {} can keep from 1 to {} blocks", stage + 1, available.size());
    for (int i = 0; i < blocks[stage]; ++i) {
      Anfenet::Block& block = network.blocks.emplace_back(std::move(available[i]));
      if (stage > 0 && i == 0) block.shortcut = identity(block.first.before(), block.first.after());
    }
  }
  network.embedding = new_projection(network.blocks.back().second.after(), embedding_width, seed);
  return network;
}

}  // namespace anfe
