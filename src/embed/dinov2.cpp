// DINOv2-small (Oquab et al. 2023), a ViT-S/14, from the hub's safetensors file.
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "anfe/model/graph.hpp"
#include "anfe/model/safetensors.hpp"
#include "neural_embedder.hpp"

namespace anfe {
namespace {

constexpr int width = 384, heads = 6, head_width = width / heads, blocks = 12, patch = 14, trained_grid = 37;

class Transformer {
 public:
  Transformer(std::string_view weights, cv::Size size)
      : file_(weights), graph_({any_size, 3, size.height, size.width}), grid_(size / patch) {}

  std::string build(bool centre_tokens) {
    std::string x = tokens();
    for (int block = 0; block < blocks; ++block)
      x = encoder_block(x, fmt::format("encoder.layer.{}.", block));
    const std::string pooled =
        graph_.add("MatMul", {graph_.weights(pooling(centre_tokens)), normalise(x, "layernorm")});
    return graph_.finish(graph_.add("Flatten", {pooled}));
  }

 private:
  std::string weights(const std::string& name, const Shape& shape) {
    return graph_.weights(file_.read(name, shape));
  }

  /// The class token and then the patches, each with its position added.
  std::string tokens() {
    const std::string projection = "embeddings.patch_embeddings.projection.";
    std::string x =
        graph_.add("Conv",
                   {GraphBuilder::input(), weights(projection + "weight", {width, 3, patch, patch}),
                    weights(projection + "bias", {width})},
                   {{"strides", Shape{patch, patch}}});
    x = graph_.add("Reshape", {x, graph_.integers({0, width, grid_.area()})});
    x = graph_.add("Transpose", {x}, {{"perm", Shape{0, 2, 1}}});
    x = graph_.add("Pad", {x, graph_.integers({0, 1, 0, 0, 0, 0})});

    Tensor trained =
        file_.read("embeddings.position_embeddings", {1, 1 + trained_grid * trained_grid, width});
    Tensor added = file_.read("embeddings.cls_token", {1, 1, width});
    for (int i = 0; i < width; ++i) added.values[i] += trained.values[i];
    added.shape[1] += grid_.area();
    added.values.resize(added.shape[1] * width);
    cv::resize(cv::Mat(trained_grid, trained_grid, CV_32FC(width), &trained.values[width]),
               cv::Mat(grid_, CV_32FC(width), &added.values[width]), grid_, 0, 0, cv::INTER_CUBIC);
    return graph_.add("Add", {x, graph_.weights(added)});
  }

  std::string encoder_block(const std::string& input, const std::string& layer) {
    const std::string x = graph_.add("Add", {input, attention(normalise(input, layer + "norm1"), layer)});
    const std::string hidden = linear(normalise(x, layer + "norm2"), layer + "mlp.fc1", width, 4 * width);
    return graph_.add("Add", {x, linear(graph_.add("Gelu", {hidden}), layer + "mlp.fc2", 4 * width, width,
                                        file_.read(layer + "layer_scale2.lambda1", {width}).values)});
  }

  std::string normalise(const std::string& x, const std::string& name) {
    return graph_.add("LayerNormalization",
                      {x, weights(name + ".weight", {width}), weights(name + ".bias", {width})},
                      {{"epsilon", 1e-6F}});
  }

  /// `scale`, if given, multiplies each output; it is folded into the weights.
  std::string linear(const std::string& x, const std::string& name, int before, int after,
                     const std::vector<float>& scale = {}) {
    Tensor stored = file_.read(name + ".weight", {after, before}), bias = file_.read(name + ".bias", {after});
    for (std::size_t output = 0; output < scale.size(); ++output) {
      for (float& value : std::span(stored.values).subspan(output * before, before)) value *= scale[output];
      bias.values[output] *= scale[output];
    }
    Tensor matrix{{before, after}, std::vector<float>(stored.values.size())};
    cv::transpose(cv::Mat(after, before, CV_32F, stored.values.data()),
                  cv::Mat(before, after, CV_32F, matrix.values.data()));
    return graph_.add("Add", {graph_.add("MatMul", {x, graph_.weights(matrix)}), graph_.weights(bias)});
  }

  std::string attention(const std::string& x, const std::string& layer) {
    const auto by_head = [&](const std::string& name, const Shape& order,
                             const std::vector<float>& scale = {}) {
      const std::string projected = linear(x, layer + "attention.attention." + name, width, width, scale);
      return graph_.add("Transpose",
                        {graph_.add("Reshape", {projected, graph_.integers({0, 0, heads, head_width})})},
                        {{"perm", order}});
    };
    const std::string queries =
        by_head("query", {0, 2, 1, 3}, std::vector<float>(width, 1 / std::sqrt(float{head_width})));
    const std::string shares =
        graph_.add("Softmax", {graph_.add("MatMul", {queries, by_head("key", {0, 2, 3, 1})})});
    std::string mixed = graph_.add("MatMul", {shares, by_head("value", {0, 2, 1, 3})});
    mixed = graph_.add("Transpose", {mixed}, {{"perm", Shape{0, 2, 1, 3}}});
    return linear(graph_.add("Reshape", {mixed, graph_.integers({0, 0, width})}),
                  layer + "attention.output.dense", width, width,
                  file_.read(layer + "layer_scale1.lambda1", {width}).values);
  }

  /// A row that picks the class token, and perhaps one that averages the patches from brow to chin.
  Tensor pooling(bool centre_tokens) const {
    const int count = 1 + grid_.area(), rows = centre_tokens ? 2 : 1;
    Tensor rows_of_weights{{rows, count}, std::vector<float>(rows * count)};
    rows_of_weights.values[0] = 1;
    if (centre_tokens) {
      const cv::Size margin = grid_ / 4;
      const cv::Rect centre =
          cv::Rect(cv::Point(margin), grid_ - margin * 2 + cv::Size(0, 1)) & cv::Rect({}, grid_);
      cv::Mat(grid_, CV_32F, &rows_of_weights.values[count + 1])(centre) = 1.0 / centre.area();
    }
    return rows_of_weights;
  }

  Safetensors file_;
  GraphBuilder graph_;
  cv::Size grid_;
};

}  // namespace

std::string build_dinov2(std::string_view weights, const NetworkDescription& description) {
  const cv::Size size = description.crop.size;
  if (size.width % patch || size.height % patch)
    throw Error("DINOv2's input size must be a multiple of {}", patch);
  return Transformer(weights, size).build(description.centre_tokens);
}

}  // namespace anfe
