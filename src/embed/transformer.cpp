#include "transformer.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

namespace anfe {
namespace {

constexpr int mlp_ratio = 4;
constexpr float norm_epsilon = 1e-6F;

}  // namespace

TransformerBuilder::TransformerBuilder(TransformerDesign design, std::string_view weights, cv::Size input)
    : design_(std::move(design)),
      file_(weights),
      graph_({any_size, 3, input.height, input.width}),
      grid_(input / design_.patch) {
  if (grid_ * design_.patch != input) throw Error("its input size must be a multiple of {}", design_.patch);
}

std::string TransformerBuilder::encode() {
  std::string tokens = embed_patches();
  for (int number = 0; number < design_.blocks; ++number)
    tokens = block(tokens, fmt::format("{}{}.", design_.names.blocks, number));
  return normalise(tokens, design_.names.last_norm);
}

Linear TransformerBuilder::read_linear(const std::string& name, int before, int after) {
  const Shape shape = {after, before};
  const std::optional<std::size_t> offset = file_.offset_of(name + ".weight", shape);
  return {offset ? graph_.weights_in_file(shape, *offset) : constant(name + ".weight", shape),
          constant(name + ".bias", {after})};
}

std::string TransformerBuilder::normalise(const std::string& tokens, const std::string& name) {
  const std::string scale = constant(name + ".weight", {design_.width});
  const std::string shift = constant(name + ".bias", {design_.width});
  return graph_.add("LayerNormalization", {tokens, scale, shift}, {{"epsilon", norm_epsilon}});
}

std::string TransformerBuilder::mlp(const std::string& tokens, const std::string& name) {
  const int width = design_.width, hidden_width = mlp_ratio * width;
  std::string hidden = apply(tokens, read_linear(name + ".fc1", width, hidden_width));
  hidden = graph_.add("Gelu", {hidden}, {{"approximate", design_.tanh_gelu ? "tanh" : "none"}});
  return apply(hidden, read_linear(name + ".fc2", hidden_width, width));
}

std::string TransformerBuilder::attend(const std::string& askers, int asker_count, const std::string& tokens,
                                       const Attention& attention) {
  const int head_width = design_.width / design_.heads;
  const auto by_head = [&](const std::string& projected, int count, const Shape& order) {
    const std::string split =
        graph_.add("Reshape", {projected, graph_.integers({any_size, count, design_.heads, head_width})});
    return graph_.add("Transpose", {split}, {{"perm", order}});
  };
  const Shape heads_first = {0, 2, 1, 3}, tokens_last = {0, 2, 3, 1};
  const std::string temperature = graph_.weights({{}, {1 / std::sqrt(static_cast<float>(head_width))}});
  const std::string queries =
      by_head(graph_.add("Mul", {apply(askers, attention.query), temperature}), asker_count, heads_first);
  const std::string keys = by_head(apply(tokens, attention.key), token_count(), tokens_last);
  const std::string values = by_head(apply(tokens, attention.value), token_count(), heads_first);

  const std::string shares = graph_.add("Softmax", {graph_.add("MatMul", {queries, keys})});
  std::string mixed = graph_.add("MatMul", {shares, values});
  mixed = graph_.add("Transpose", {mixed}, {{"perm", heads_first}});
  mixed = graph_.add("Reshape", {mixed, graph_.integers({any_size, design_.width})});
  return apply(mixed, attention.output);
}

std::string TransformerBuilder::embed_patches() {
  const int width = design_.width, patch = design_.patch;
  const std::string& projection = design_.names.patch_projection;
  const std::string filters = constant(projection + ".weight", {width, 3, patch, patch});
  const std::string bias = constant(projection + ".bias", {width});
  std::string tokens =
      graph_.add("Conv", {GraphBuilder::input(), filters, bias}, {{"strides", Shape{patch, patch}}});
  tokens = graph_.add("Reshape", {tokens, graph_.integers({0, width, grid_.area()})});
  tokens = graph_.add("Transpose", {tokens}, {{"perm", Shape{0, 2, 1}}});
  if (!design_.names.class_token.empty()) {
    const Shape one_token_in_front = {0, 1, 0, 0, 0, 0};
    tokens = graph_.add("Pad", {tokens, graph_.integers(one_token_in_front)});
  }
  tokens = graph_.add("Add", {tokens, graph_.weights(positions())});
  return graph_.add("Reshape", {tokens, graph_.integers({any_size, width})});
}

/// What is added to each token. The class token starts as zeros, so its value is here too.
Tensor TransformerBuilder::positions() const {
  const int width = design_.width, side = design_.trained_grid;
  const int count = token_count(), leading = count - grid_.area();
  Tensor trained = file_.read(design_.names.positions);
  if (std::ssize(trained.values) != (leading + side * side) * width)
    throw Error("{} is not for {} x {} patches", design_.names.positions, side, side);

  Tensor added{{1, count, width}, std::vector<float>(count * width)};
  if (leading) {
    const Tensor class_token = file_.read(design_.names.class_token, {1, 1, width});
    for (int i = 0; i < width; ++i) added.values[i] = class_token.values[i] + trained.values[i];
  }
  const cv::Mat from(side * side, width, CV_32F, &trained.values[leading * width]);
  const cv::Mat to(grid_.area(), width, CV_32F, &added.values[leading * width]);
  for (int channel = 0; channel < width; ++channel) {
    cv::Mat resized;
    cv::resize(from.col(channel).clone().reshape(1, side), resized, grid_, 0, 0, cv::INTER_CUBIC);
    resized.reshape(1, grid_.area()).copyTo(to.col(channel));
  }
  return added;
}

std::string TransformerBuilder::block(const std::string& input, const std::string& prefix) {
  const TransformerNames& names = design_.names;
  const auto square = [&](const std::string& name) {
    return read_linear(prefix + name, design_.width, design_.width);
  };
  const auto add_scaled = [&](const std::string& tokens, std::string change, const std::string& scale) {
    if (!scale.empty()) change = graph_.add("Mul", {change, constant(prefix + scale, {design_.width})});
    return graph_.add("Add", {tokens, change});
  };
  const Attention attention{square(names.query), square(names.key), square(names.value),
                            square(names.attention_output)};
  const std::string normalised = normalise(input, prefix + names.attention_norm);
  const std::string tokens =
      add_scaled(input, attend(normalised, token_count(), normalised, attention), names.attention_scale);
  return add_scaled(tokens, mlp(normalise(tokens, prefix + names.mlp_norm), prefix + names.mlp),
                    names.mlp_scale);
}

std::string TransformerBuilder::apply(const std::string& tokens, const Linear& linear) {
  return graph_.add("Gemm", {tokens, linear.weights, linear.bias}, {{"transB", 1}});
}

std::string TransformerBuilder::constant(const std::string& name, const Shape& shape) {
  return graph_.weights(file_.read(name, shape));
}

}  // namespace anfe
