#include "transformer.hpp"

#include <cmath>
#include <opencv2/core.hpp>

#include "positions.hpp"

namespace anfe {
namespace {

constexpr int max_rows = 100'000;

const TransformerSettings& settings_in(const NetworkDescription& description) {
  if (!description.transformer) throw Error("its catalogue entry needs the key 'transformer'");
  return *description.transformer;
}

std::string prefix_in(const Safetensors& file, const TransformerNames& names) {
  for (const std::string& prefix : names.prefixes) {
    if (file.contains(prefix + names.positions)) return prefix;
  }
  return "";
}

}  // namespace

TransformerBuilder::TransformerBuilder(TransformerNames names, std::string_view weights,
                                       const NetworkDescription& description)
    : names_(std::move(names)),
      settings_(settings_in(description)),
      file_(weights),
      graph_({any_size, 3, description.crop.size.height, description.crop.size.width}),
      prefix_(prefix_in(file_, names_)),
      patch_(std::ceil(std::sqrt(row_count(prefix_ + names_.patch_projection + ".weight") / 3.0))),
      grid_(description.crop.size / patch_),
      leading_tokens_(names_.class_token.empty() ? 0 : 1) {
  // Some were trained on a size with a remainder, such as 384 pixels in patches of 14.
  const bool is_trained_grid = row_count(prefix_ + names_.positions) == token_count();
  if (grid_.empty() || (grid_ * patch_ != description.crop.size && !is_trained_grid))
    throw Error("its input size must be a multiple of {}", patch_);
  if (!names_.registers.empty() && file_.contains(prefix_ + names_.registers))
    leading_tokens_ += row_count(prefix_ + names_.registers);
}

std::string TransformerBuilder::encode() { return run_blocks(/*class_token_only=*/false); }
std::string TransformerBuilder::encode_class_token() { return run_blocks(/*class_token_only=*/true); }

Linear TransformerBuilder::read_linear(const std::string& name, int before, int after) {
  const Shape shape = {after, before};
  const std::optional<std::size_t> offset = file_.offset_of(name + ".weight", shape);
  return {offset ? graph_.weights_in_file(shape, *offset) : constant(name + ".weight", shape),
          bias(name, after)};
}

std::string TransformerBuilder::apply(const std::string& tokens, const Linear& linear) {
  std::vector<std::string> inputs = {tokens, linear.weights};
  if (!linear.bias.empty()) inputs.push_back(linear.bias);
  return graph_.add("Gemm", inputs, {{"transB", 1}});
}

std::string TransformerBuilder::normalise(const std::string& tokens, const std::string& name) {
  const std::string scale = constant(name + ".weight", {width()});
  const std::string shift = constant(name + ".bias", {width()});
  return graph_.add("LayerNormalization", {tokens, scale, shift}, {{"epsilon", settings_.epsilon}});
}

std::string TransformerBuilder::mlp(const std::string& tokens, const std::string& prefix) {
  const int count = row_count(prefix + names_.mlp_input + ".weight");
  const std::string hidden =
      activate(apply(tokens, read_linear(prefix + names_.mlp_input, width(), count)), count);
  const int active_count = settings_.activation == Activation::swiglu ? count / 2 : count;
  return apply(hidden, read_linear(prefix + names_.mlp_output, active_count, width()));
}

std::string TransformerBuilder::attend(const std::string& askers, int asker_count, const std::string& tokens,
                                       const Attention& attention) {
  const int head_width = width() / settings_.heads;
  const auto by_head = [&](const std::string& projected, int count, const Shape& order) {
    const std::string split =
        graph_.add("Reshape", {projected, graph_.integers({any_size, count, settings_.heads, head_width})});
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
  mixed = graph_.add("Reshape", {mixed, graph_.integers({any_size, width()})});
  return apply(mixed, attention.output);
}

int TransformerBuilder::row_count(const std::string& name) const {
  double rows = 1;  // which cannot overflow
  for (const std::int64_t side : file_.shape_of(name)) rows *= side;
  rows /= width();
  if (rows < 1 || rows > max_rows || rows != std::floor(rows))
    throw Error("the shape of {} does not suit a transformer of the width {}", name, width());
  return rows;
}

cv::Mat TransformerBuilder::read_rows(const std::string& name) const {
  return cv::Mat(file_.read(name).values, /*copyData=*/true).reshape(1, row_count(name));
}

/// As a convolution's. SigLIP 2's NaFlex has a linear layer, over a patch's pixels with their colours last.
Tensor TransformerBuilder::patch_filters() const {
  const std::string name = prefix_ + names_.patch_projection + ".weight";
  const Shape shape = {width(), 3, patch_, patch_};
  if (file_.shape_of(name).size() != 2) return file_.read(name, shape);
  const int pixels = patch_ * patch_;
  Tensor filters = file_.read(name, {width(), 3 * pixels});
  for (int filter = 0; filter < width(); ++filter) {
    float* const values = &filters.values[filter * 3 * pixels];
    const cv::Mat by_colour = cv::Mat(pixels, 3, CV_32F, values).t();
    by_colour.copyTo(cv::Mat(3, pixels, CV_32F, values));
  }
  return {shape, std::move(filters.values)};
}

/// The positions. The class token and the registers start as zeros, so their values are here too.
Tensor TransformerBuilder::added_to_tokens() const {
  cv::Mat positions = read_rows(prefix_ + names_.positions), added;
  if (leading_tokens_ > 0) {
    added = read_rows(prefix_ + names_.class_token).row(0) + positions.row(0);
    positions = positions.rowRange(1, positions.rows);
  }
  const bool has_registers = leading_tokens_ > 1;
  if (has_registers) added.push_back(read_rows(prefix_ + names_.registers));
  added.push_back(resize_positions(positions, grid_, /*antialias=*/has_registers));
  return {{1, token_count(), width()}, {added.begin<float>(), added.end<float>()}};
}

std::string TransformerBuilder::embed_patches() {
  std::vector<std::string> inputs = {GraphBuilder::input(), graph_.weights(patch_filters())};
  if (const std::string shift = bias(prefix_ + names_.patch_projection, width()); !shift.empty())
    inputs.push_back(shift);
  std::string tokens = graph_.add("Conv", inputs, {{"strides", Shape{patch_, patch_}}});
  tokens = graph_.add("Reshape", {tokens, graph_.integers({0, width(), grid_.area()})});
  tokens = graph_.add("Transpose", {tokens}, {{"perm", Shape{0, 2, 1}}});
  if (leading_tokens_ > 0) {
    const Shape tokens_in_front = {0, leading_tokens_, 0, 0, 0, 0};
    tokens = graph_.add("Pad", {tokens, graph_.integers(tokens_in_front)});
  }
  tokens = graph_.add("Add", {tokens, graph_.weights(added_to_tokens())});
  return graph_.add("Reshape", {tokens, graph_.integers({any_size, width()})});
}

std::string TransformerBuilder::run_blocks(bool class_token_only) {
  std::string tokens = embed_patches();
  if (!names_.first_norm.empty()) tokens = normalise(tokens, prefix_ + names_.first_norm);
  for (int number = 0; number < settings_.blocks; ++number) {
    const bool is_last = number + 1 == settings_.blocks;
    tokens =
        block(tokens, fmt::format("{}{}{}.", prefix_, names_.blocks, number), is_last && class_token_only);
  }
  return normalise(tokens, prefix_ + names_.last_norm);
}

std::string TransformerBuilder::block(const std::string& input, const std::string& prefix,
                                      bool class_token_only) {
  const auto square = [&](const std::string& name) { return read_linear(prefix + name, width(), width()); };
  const auto wanted = [&](const std::string& tokens) {
    return class_token_only ? class_token_of(tokens) : tokens;
  };
  const auto add_scaled = [&](const std::string& tokens, std::string change, const std::string& scale) {
    if (!scale.empty()) change = graph_.add("Mul", {change, constant(prefix + scale, {width()})});
    return graph_.add("Add", {tokens, change});
  };
  const Attention attention{square(names_.query), square(names_.key), square(names_.value),
                            square(names_.attention_output)};
  const std::string normalised = normalise(input, prefix + names_.attention_norm);
  const std::string gathered =
      attend(wanted(normalised), class_token_only ? 1 : token_count(), normalised, attention);
  const std::string tokens = add_scaled(wanted(input), gathered, names_.attention_scale);
  return add_scaled(tokens, mlp(normalise(tokens, prefix + names_.mlp_norm), prefix), names_.mlp_scale);
}

std::string TransformerBuilder::class_token_of(const std::string& tokens) {
  const std::string by_face =
      graph_.add("Reshape", {tokens, graph_.integers({any_size, token_count(), width()})});
  return graph_.add("Flatten", {graph_.add("Gather", {by_face, graph_.integers({0})}, {{"axis", 1}})});
}

/// `hidden` has `count` values a token.
std::string TransformerBuilder::activate(const std::string& hidden, int count) {
  const auto times_sigmoid = [&](const std::string& values, const std::string& gate) {
    return graph_.add("Mul", {values, graph_.add("Sigmoid", {gate})});
  };
  const auto columns = [&](int begin, int end) {
    const std::string axis = graph_.integers({1});
    return graph_.add("Slice", {hidden, graph_.integers({begin}), graph_.integers({end}), axis});
  };
  switch (settings_.activation) {
    case Activation::gelu:
      return graph_.add("Gelu", {hidden}, {{"approximate", "none"}});
    case Activation::tanh_gelu:
      return graph_.add("Gelu", {hidden}, {{"approximate", "tanh"}});
    case Activation::quick_gelu:
      return times_sigmoid(hidden, graph_.add("Mul", {hidden, graph_.weights({{}, {1.702F}})}));
    case Activation::relu:
      return graph_.add("Relu", {hidden});
    case Activation::silu:
      return times_sigmoid(hidden, hidden);
    case Activation::swiglu:
      break;
  }
  const std::string gate = columns(0, count / 2);
  return graph_.add("Mul", {times_sigmoid(gate, gate), columns(count / 2, count)});
}

std::string TransformerBuilder::constant(const std::string& name, const Shape& shape) {
  const Tensor tensor = file_.read(name, shape);
  copied_bytes_ += tensor.values.size() * sizeof(float);
  if (copied_bytes_ > max_weights_bytes)
    throw TooLarge("its 16-bit weights widen to more than {}; save them as 32-bit floats",
                   size_in_words(max_weights_bytes));
  return graph_.weights(tensor);
}

/// Empty if the layer has none.
std::string TransformerBuilder::bias(const std::string& layer, int count) {
  return file_.contains(layer + ".bias") ? constant(layer + ".bias", {count}) : "";
}

}  // namespace anfe
