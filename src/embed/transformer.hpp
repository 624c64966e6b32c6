#pragma once

#include "anfe/embed/description.hpp"
#include "anfe/inference/graph.hpp"
#include "anfe/inference/safetensors.hpp"

namespace anfe {

/// What a publisher calls each tensor, without `.weight` and `.bias`. An empty name means that there is none.
struct TransformerNames {
  /// One of these stands before all names, if the file holds more than the transformer.
  std::vector<std::string> prefixes;

  std::string patch_projection;
  std::string positions;  ///< the tensor's whole name, like the next two
  std::string class_token;
  std::string registers;  ///< further tokens without a position, which a file may lack
  std::string first_norm;
  std::string last_norm;

  std::string blocks;  ///< what stands before a block's number; the names below follow that number
  std::string attention_norm;
  std::string query;
  std::string key;
  std::string value;
  std::string attention_output;
  std::string attention_scale;  ///< a layer scale, by its whole name
  std::string mlp_norm;
  std::string mlp_input;
  std::string mlp_output;
  std::string mlp_scale;
};

/// A fully connected layer, as values of the graph. The weights are [after, before], as PyTorch stores them.
struct Linear {
  std::string weights;
  std::string bias;  ///< empty if it has none
};

/// The three projections that attention starts with, and the one that it ends with.
struct Attention {
  Linear query;
  Linear key;
  Linear value;
  Linear output;
};

/// Builds the graph of a vision transformer (Dosovitskiy et al. 2021) from a safetensors file. The sizes that
/// the description does not give are those of the tensors. Tokens are [faces x tokens, width].
class TransformerBuilder {
 public:
  /// Throws unless the description has a `transformer`, and an input size that suits the patches.
  TransformerBuilder(TransformerNames names, std::string_view weights, const NetworkDescription& description);

  /// The tokens after all blocks and the last normalisation: the class token and the registers if there are
  /// any, then the patches.
  std::string encode();

  /// The class token alone, which spares most of the last block.
  std::string encode_class_token();

  // The pieces of a block, from which an embedder builds its pooling. They take a tensor's name with its
  // prefix.
  Linear read_linear(const std::string& name, int before, int after);
  std::string apply(const std::string& tokens, const Linear& linear);
  std::string normalise(const std::string& tokens, const std::string& name);
  std::string mlp(const std::string& tokens, const std::string& prefix);

  /// What each of `asker_count` askers gathers from a face's tokens. All faces may share one set of askers.
  std::string attend(const std::string& askers, int asker_count, const std::string& tokens,
                     const Attention& attention);

  /// How many rows of `width` values the tensor has. Throws unless that is a whole number from 1.
  int row_count(const std::string& name) const;

  const Safetensors& file() const { return file_; }
  GraphBuilder& graph() { return graph_; }
  const std::string& prefix() const { return prefix_; }
  int width() const { return settings_.width; }
  cv::Size grid() const { return grid_; }
  int token_count() const { return leading_tokens_ + grid_.area(); }

 private:
  cv::Mat read_rows(const std::string& name) const;
  Tensor patch_filters() const;
  Tensor added_to_tokens() const;
  std::string embed_patches();
  std::string run_blocks(bool class_token_only);
  std::string block(const std::string& input, const std::string& prefix, bool class_token_only);
  std::string class_token_of(const std::string& tokens);
  std::string activate(const std::string& hidden, int count);
  std::string constant(const std::string& name, const Shape& shape);
  std::string bias(const std::string& layer, int count);

  TransformerNames names_;
  TransformerSettings settings_;
  Safetensors file_;
  GraphBuilder graph_;
  std::string prefix_;
  int patch_;  // its side in pixels
  cv::Size grid_;
  int leading_tokens_;
  std::uint64_t copied_bytes_ = 0;  // the weights that the graph itself holds
};

}  // namespace anfe
