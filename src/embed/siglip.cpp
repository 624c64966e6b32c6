// SigLIP's vision tower (Zhai et al. 2023), a ViT-B/16, from the hub's safetensors file.
#include "neural_embedder.hpp"
#include "transformer.hpp"

namespace anfe {
namespace {

constexpr int width = 768;

const TransformerDesign siglip_base = {
    .width = width,
    .heads = 12,
    .blocks = 12,
    .patch = 16,
    .trained_grid = 14,
    .tanh_gelu = true,
    .names = {.patch_projection = "vision_model.embeddings.patch_embedding",
              .positions = "vision_model.embeddings.position_embedding.weight",
              .last_norm = "vision_model.post_layernorm",
              .blocks = "vision_model.encoder.layers.",
              .attention_norm = "layer_norm1",
              .query = "self_attn.q_proj",
              .key = "self_attn.k_proj",
              .value = "self_attn.v_proj",
              .attention_output = "self_attn.out_proj",
              .mlp_norm = "layer_norm2",
              .mlp = "mlp"}};

/// PyTorch's own attention layer stacks the projections of query, key and value in one tensor.
Attention read_stacked_attention(TransformerBuilder& transformer, const std::string& name) {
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
  TransformerBuilder transformer(siglip_base, weights, description.crop.size);
  GraphBuilder& graph = transformer.graph();
  const std::string patches = transformer.encode();

  const std::string head = "vision_model.head.";
  const std::string probe =
      graph.weights({{1, width}, transformer.file().read(head + "probe", {1, 1, width}).values});
  const std::string gathered =
      transformer.attend(probe, 1, patches, read_stacked_attention(transformer, head + "attention"));
  const std::string change =
      transformer.mlp(transformer.normalise(gathered, head + "layernorm"), head + "mlp");
  return graph.finish(graph.add("Add", {gathered, change}));
}

}  // namespace anfe
