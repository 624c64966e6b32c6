// DINOv2-small (Oquab et al. 2023), a ViT-S/14, from the hub's safetensors file.
#include "neural_embedder.hpp"
#include "transformer.hpp"

namespace anfe {
namespace {

const TransformerDesign dinov2_small = {
    .width = 384,
    .heads = 6,
    .blocks = 12,
    .patch = 14,
    .trained_grid = 37,
    .tanh_gelu = false,
    .names = {.patch_projection = "embeddings.patch_embeddings.projection",
              .positions = "embeddings.position_embeddings",
              .class_token = "embeddings.cls_token",
              .last_norm = "layernorm",
              .blocks = "encoder.layer.",
              .attention_norm = "norm1",
              .query = "attention.attention.query",
              .key = "attention.attention.key",
              .value = "attention.attention.value",
              .attention_output = "attention.output.dense",
              .attention_scale = "layer_scale1.lambda1",
              .mlp_norm = "norm2",
              .mlp = "mlp",
              .mlp_scale = "layer_scale2.lambda1"}};

/// A row that picks the class token, and perhaps one that averages the patches from brow to chin.
Tensor pooling(cv::Size grid, bool centre_tokens) {
  const int count = 1 + grid.area(), rows = centre_tokens ? 2 : 1;
  Tensor rows_of_weights{{rows, count}, std::vector<float>(rows * count)};
  rows_of_weights.values[0] = 1;
  if (centre_tokens) {
    const cv::Size margin = grid / 4;
    const cv::Rect centre =
        cv::Rect(cv::Point(margin), grid - margin * 2 + cv::Size(0, 1)) & cv::Rect({}, grid);
    cv::Mat(grid, CV_32F, &rows_of_weights.values[count + 1])(centre) = 1.0 / centre.area();
  }
  return rows_of_weights;
}

}  // namespace

std::string build_dinov2(std::string_view weights, const NetworkDescription& description) {
  TransformerBuilder transformer(dinov2_small, weights, description.crop.size);
  GraphBuilder& graph = transformer.graph();
  const Shape by_face = {any_size, transformer.token_count(), dinov2_small.width};
  const std::string tokens = graph.add("Reshape", {transformer.encode(), graph.integers(by_face)});
  const std::string shares = graph.weights(pooling(transformer.grid(), description.centre_tokens));
  return graph.finish(graph.add("Flatten", {graph.add("MatMul", {shares, tokens})}));
}

}  // namespace anfe
