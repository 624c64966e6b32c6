// DINOv2 (Oquab et al. 2023), with or without registers, from the hub's safetensors file.
#include "neural_embedder.hpp"
#include "transformer.hpp"

namespace anfe {
namespace {

TransformerNames dinov2_names(bool is_gated) {
  return {.prefixes = {"dinov2.", "dinov2_with_registers."},
          .patch_projection = "embeddings.patch_embeddings.projection",
          .positions = "embeddings.position_embeddings",
          .class_token = "embeddings.cls_token",
          .registers = "embeddings.register_tokens",
          .last_norm = "layernorm",
          .blocks = "encoder.layer.",
          .attention_norm = "norm1",
          .query = "attention.attention.query",
          .key = "attention.attention.key",
          .value = "attention.attention.value",
          .attention_output = "attention.output.dense",
          .attention_scale = "layer_scale1.lambda1",
          .mlp_norm = "norm2",
          .mlp_input = is_gated ? "mlp.weights_in" : "mlp.fc1",
          .mlp_output = is_gated ? "mlp.weights_out" : "mlp.fc2",
          .mlp_scale = "layer_scale2.lambda1"};
}

/// A row that picks the class token, and one that averages the patches from brow to chin.
Tensor class_and_centre(int token_count, cv::Size grid) {
  Tensor shares{{2, token_count}, std::vector<float>(2 * token_count)};
  shares.values[0] = 1;
  const cv::Size margin = grid / 4;
  const cv::Rect centre =
      cv::Rect(cv::Point(margin), grid - margin * 2 + cv::Size(0, 1)) & cv::Rect({}, grid);
  cv::Mat(grid, CV_32F, &shares.values[2 * token_count - grid.area()])(centre) = 1.0 / centre.area();
  return shares;
}

}  // namespace

std::string build_dinov2(std::string_view weights, const NetworkDescription& description) {
  const bool is_gated = description.transformer && description.transformer->activation == Activation::swiglu;
  TransformerBuilder transformer(dinov2_names(is_gated), weights, description);
  GraphBuilder& graph = transformer.graph();
  if (!description.centre_tokens) return graph.finish(transformer.encode_class_token());

  const Shape by_face = {any_size, transformer.token_count(), transformer.width()};
  const std::string tokens = graph.add("Reshape", {transformer.encode(), graph.integers(by_face)});
  const std::string shares = graph.weights(class_and_centre(transformer.token_count(), transformer.grid()));
  return graph.finish(graph.add("Flatten", {graph.add("MatMul", {shares, tokens})}));
}

std::string build_dinov2_small(std::string_view weights, const NetworkDescription& description) {
  NetworkDescription sized = description;
  sized.transformer = {
      .width = 384, .blocks = 12, .heads = 6, .activation = Activation::gelu, .epsilon = 1e-6F};
  return build_dinov2(weights, sized);
}

}  // namespace anfe
