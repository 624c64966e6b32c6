#pragma once

#include <opencv2/core/types.hpp>

#include "anfe/inference/graph.hpp"
#include "anfe/inference/safetensors.hpp"

namespace anfe {

/// What a publisher calls each tensor, without `.weight` and `.bias`. An empty name means that there is none.
struct TransformerNames {
  std::string patch_projection;
  std::string positions;  ///< the tensor's whole name, like the next
  std::string class_token;
  std::string last_norm;

  std::string blocks;  ///< what stands before a block's number; the names below follow that number
  std::string attention_norm;
  std::string query;
  std::string key;
  std::string value;
  std::string attention_output;
  std::string attention_scale;  ///< a layer scale, by its whole name
  std::string mlp_norm;
  std::string mlp;
  std::string mlp_scale;
};

/// All that differs between vision transformers (Dosovitskiy et al. 2021) before their tokens are pooled.
struct TransformerDesign {
  int width;
  int heads;
  int blocks;
  int patch;         ///< its side in pixels
  int trained_grid;  ///< patches a side in training; for other inputs the positions are resized
  bool tanh_gelu;    ///< the approximation in place of the exact function
  TransformerNames names;
};

/// A fully connected layer, as values of the graph. The weights are [after, before], as PyTorch stores them.
struct Linear {
  std::string weights;
  std::string bias;
};

/// The three projections that attention starts with, and the one that it ends with.
struct Attention {
  Linear query;
  Linear key;
  Linear value;
  Linear output;
};

/// Builds a transformer's graph from a safetensors file. Tokens are [faces x tokens, width].
class TransformerBuilder {
 public:
  /// Throws unless `input` is a whole number of patches.
  TransformerBuilder(TransformerDesign design, std::string_view weights, cv::Size input);

  /// The tokens after all blocks and the last normalisation: the class token if there is one, then the
  /// patches.
  std::string encode();

  // The pieces of a block, from which an embedder builds its pooling.
  Linear read_linear(const std::string& name, int before, int after);
  std::string normalise(const std::string& tokens, const std::string& name);
  std::string mlp(const std::string& tokens, const std::string& name);

  /// What each of `asker_count` askers gathers from a face's tokens. All faces may share one set of askers.
  std::string attend(const std::string& askers, int asker_count, const std::string& tokens,
                     const Attention& attention);

  const Safetensors& file() const { return file_; }
  GraphBuilder& graph() { return graph_; }
  cv::Size grid() const { return grid_; }
  int token_count() const { return grid_.area() + (design_.names.class_token.empty() ? 0 : 1); }

 private:
  std::string embed_patches();
  Tensor positions() const;
  std::string block(const std::string& input, const std::string& prefix);
  std::string apply(const std::string& tokens, const Linear& linear);
  std::string constant(const std::string& name, const Shape& shape);

  TransformerDesign design_;
  Safetensors file_;
  GraphBuilder graph_;
  cv::Size grid_;
};

}  // namespace anfe
