// The vision tower of SigLIP (Zhai et al. 2023) and SigLIP 2 (Tschannen et al. 2025), from the hub's
// safetensors file.
#include "neural_embedder.hpp"
#include "transformer.hpp"

namespace anfe {
namespace {

const TransformerNames siglip_names = {.prefixes = {"vision_model."},
                                       .patch_projection = "embeddings.patch_embedding",
                                       .positions = "embeddings.position_embedding.weight",
                                       .last_norm = "post_layernorm",
                                       .blocks = "encoder.layers.",
                                       .attention_norm = "layer_norm1",
                                       .query = "self_attn.q_proj",
                                       .key = "self_attn.k_proj",
                                       .value = "self_attn.v_proj",
                                       .attention_output = "self_attn.out_proj",
                                       .mlp_norm = "layer_norm2",
                                       .mlp_input = "mlp.fc1",
                                       .mlp_output = "mlp.fc2"};

/// PyTorch's own attention layer stacks the projections of query, key and value in one tensor.
Attention read_stacked_attention(TransformerBuilder& transformer, const std::string& name) {
  const std::int64_t width = transformer.width();
  const Tensor weights = transformer.file().read(name + ".in_proj_weight", {3 * width, width});
  const Tensor bias = transformer.file().read(name + ".in_proj_bias", {3 * width});
  const auto third = [&](int which) {
    const auto first_weight = weights.values.begin() + which * width * width;
    const auto first_bias = bias.values.begin() + which * width;
    GraphBuilder& graph = transformer.graph();
    return Linear{graph.weights({{width, width}, {first_weight, first_weight + width * width}}),
                  graph.weights({{width}, {first_bias, first_bias + width}})};
  };
  return {third(0), third(1), third(2), transformer.read_linear(name + ".out_proj", width, width)};
}

}  // namespace

// The vector is what one learned probe gathers from all patches, after a residual MLP.
std::string build_siglip(std::string_view weights, const NetworkDescription& description) {
  TransformerBuilder transformer(siglip_names, weights, description);
  GraphBuilder& graph = transformer.graph();
  const std::string patches = transformer.encode();

  const std::string head = transformer.prefix() + "head.";
  const int width = transformer.width();
  const std::string probe =
      graph.weights({{1, width}, transformer.file().read(head + "probe", {1, 1, width}).values});
  const std::string gathered =
      transformer.attend(probe, 1, patches, read_stacked_attention(transformer, head + "attention"));
  const std::string change = transformer.mlp(transformer.normalise(gathered, head + "layernorm"), head);
  return graph.finish(graph.add("Add", {gathered, change}));
}

std::string build_siglip_base(std::string_view weights, const NetworkDescription& description) {
  NetworkDescription sized = description;
  sized.transformer = {
      .width = 768, .blocks = 12, .heads = 12, .activation = Activation::tanh_gelu, .epsilon = 1e-6F};
  return build_siglip(weights, sized);
}

}  // namespace anfe
