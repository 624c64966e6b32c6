// CLIP's vision tower (Radford et al. 2021), from the hub's safetensors file.
#include "neural_embedder.hpp"
#include "transformer.hpp"

namespace anfe {
namespace {

const TransformerNames clip_names = {.prefixes = {"vision_model."},
                                     .patch_projection = "embeddings.patch_embedding",
                                     .positions = "embeddings.position_embedding.weight",
                                     .class_token = "embeddings.class_embedding",
                                     .first_norm = "pre_layrnorm",  // so spelt in the files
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

}  // namespace

// The vector is the class token, projected into the space of the texts if the file has that projection.
std::string build_clip(std::string_view weights, const NetworkDescription& description) {
  TransformerBuilder transformer(clip_names, weights, description);
  std::string vector = transformer.encode_class_token();
  const std::string projection = "visual_projection";
  if (transformer.file().contains(projection + ".weight")) {
    const int count = transformer.row_count(projection + ".weight");
    vector = transformer.apply(vector, transformer.read_linear(projection, transformer.width(), count));
  }
  return transformer.graph().finish(vector);
}

}  // namespace anfe
