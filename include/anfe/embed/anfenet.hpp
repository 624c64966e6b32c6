#pragma once

#include <optional>

#include "anfe/embed/embedder.hpp"
#include "anfe/embed/resnet.hpp"

namespace anfe {

inline const std::string anfenet_name = "anfenet";

/// ANFE's own embedder: a shortened copy of dlib's ResNet, trained so that the two classes' embeddings point
/// in opposite directions along the first axis.
/// At an input of 132 px every side that is halved is odd, so both paths of a block give one size.
struct Anfenet {
  struct Block : ResidualBlock {
    /// If there is one, the block halves the picture, and its input is averaged and passed through this.
    std::optional<Convolution> shortcut;
  };

  Convolution stem;  ///< at stride 2, and then the maximum of 3 x 3 at stride 2
  std::vector<Block> blocks;
  Convolution embedding;  ///< of 1 x 1, on each channel's mean, after those are standardised together

  /// The digests of the files that it was trained on, sorted.
  std::vector<std::string> training_images;

  /// Calls `visit(name, convolution)` for each, from input to output.
  template <typename Network, typename Visit>
  static void for_each_convolution(Network& network, const Visit& visit) {
    visit("stem", network.stem);
    for (std::size_t i = 0; i < network.blocks.size(); ++i) {
      auto& block = network.blocks[i];
      const std::string name = "block" + std::to_string(i);
      visit(name + ".first", block.first);
      visit(name + ".second", block.second);
      if (block.shortcut) visit(name + ".shortcut", *block.shortcut);
    }
    visit("embedding", network.embedding);
  }
};

/// Throws unless the safetensors file holds such a network, in which each layer fits the one before it.
Anfenet read_anfenet(std::string_view safetensors);

/// With 16-bit weights.
std::string to_safetensors(const Anfenet& network);

/// The digests of the files that an embedder's network was trained on. Only anfenet and its fine-tuned copies
/// record them, and only the weights that the identity names count.
std::vector<std::string> training_images_of(const EmbedderIdentity& embedder, const WeightsStore& store);

}  // namespace anfe
