#pragma once

#include "anfe/embed/embedder.hpp"
#include "anfe/face/align.hpp"
#include "anfe/inference/pixel_format.hpp"

namespace anfe {

/// The crop that a run really uses in place of an embedder's own: the whole of a ready crop, or the
/// authors' plain box.
Crop crop_for_run(const Crop& own, const EmbedderOptions& options);

/// Every setting that changes the crop, as text. Fingerprints in users' models rest on it, so the text
/// for an existing setting must never change.
std::string describe(const Crop& crop, const EmbedderOptions& options);

/// `swiglu` has twice the hidden values, and one half gates the other.
enum class Activation { gelu, tanh_gelu, quick_gelu, relu, silu, swiglu };

/// A vision transformer's design. Its other sizes are those of its tensors.
struct TransformerSettings {
  int width;
  int blocks;
  int heads;
  Activation activation;
  float epsilon;  ///< of its layer normalisations
};

/// Where a baseline's two probabilities or logits stand among the values of its output.
struct BaselineOutputs {
  std::size_t count;
  std::size_t female;
  std::size_t male;
};

/// A catalogue entry's account of how its network takes a face. docs/models.md explains the keys.
struct NetworkDescription {
  PixelFormat pixels;
  Crop crop;
  bool mirror = false;

  /// For a network whose first axis tells the class: a face whose cosine with that axis is smaller than this
  /// is also embedded mirrored. 0 is never.
  double mirror_if_unsure = 0;

  std::string architecture;  ///< for weights that are not an ONNX file
  std::optional<TransformerSettings> transformer;
  bool centre_tokens = false;
  std::size_t output = 0;  ///< which of the network's outputs is read
  std::optional<BaselineOutputs> baseline;

  NetworkDescription(const CatalogueEntry& entry, const EmbedderOptions& options);

  std::string fingerprint(const WeightsFile& weights, const EmbedderOptions& options) const;
};

}  // namespace anfe
