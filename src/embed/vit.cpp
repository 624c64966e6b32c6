// The original ViT (Dosovitskiy et al. 2021), from the hub's safetensors file.
#include "neural_embedder.hpp"
#include "transformer.hpp"

namespace anfe {
namespace {

const TransformerNames vit_names = {.prefixes = {"vit."},
                                    .patch_projection = "embeddings.patch_embeddings.projection",
                                    .positions = "embeddings.position_embeddings",
                                    .class_token = "embeddings.cls_token",
                                    .last_norm = "layernorm",
                                    .blocks = "encoder.layer.",
                                    .attention_norm = "layernorm_before",
                                    .query = "attention.attention.query",
                                    .key = "attention.attention.key",
                                    .value = "attention.attention.value",
                                    .attention_output = "attention.output.dense",
                                    .mlp_norm = "layernorm_after",
                                    .mlp_input = "intermediate.dense",
                                    .mlp_output = "output.dense"};

}  // namespace

// The vector is the class token, which is what a classifier reads. Most files have no pooling layer.
std::string build_vit(std::string_view weights, const NetworkDescription& description) {
  TransformerBuilder transformer(vit_names, weights, description);
  return transformer.graph().finish(transformer.encode_class_token());
}

}  // namespace anfe
