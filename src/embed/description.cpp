#include "anfe/embed/description.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/base/json_fields.hpp"

namespace anfe {
namespace {

constexpr Named<bool> layouts[] = {{"nchw", false}, {"nhwc", true}};
constexpr Named<bool> channel_orders[] = {{"rgb", false}, {"bgr", true}};
constexpr Named<bool> token_choices[] = {{"class", false}, {"class+centre", true}};
constexpr Named<Border> borders[] = {{"black", Border::black}, {"edge", Border::edge}};
constexpr Named<BoxStyle> box_styles[] = {{"tall", BoxStyle::tall}, {"square", BoxStyle::square}};
constexpr Named<Landmarks (*)(float)> templates[] = {{"arcface", arcface_template}, {"dlib", dlib_template}};

/// As `transformers` names them.
constexpr Named<Activation> activations[] = {{"gelu", Activation::gelu},
                                             {"gelu_pytorch_tanh", Activation::tanh_gelu},
                                             {"gelu_new", Activation::tanh_gelu},
                                             {"gelu_fast", Activation::tanh_gelu},
                                             {"quick_gelu", Activation::quick_gelu},
                                             {"relu", Activation::relu},
                                             {"silu", Activation::silu},
                                             {"swish", Activation::silu},
                                             {"swiglu", Activation::swiglu}};

/// The first row is the default.
template <typename Table>
auto choice(const Json& object, const char* key, const Table& table) {
  return named(table, object.value(key, std::string(table[0].name)), key).value;
}

/// A list of N numbers, or one number for all, each within the bounds.
template <std::size_t N>
std::array<float, N> numbers(const Json& object, const char* key, float fallback, float lowest,
                             float highest) {
  const Json given = object.value(key, Json(fallback));
  if (given.is_array() && given.size() != N) throw Error("'{}' takes one number, or a list of {}", key, N);
  std::array<float, N> values{};
  for (std::size_t i = 0; i < N; ++i) {
    values[i] = given.is_array() ? given[i].get<float>() : given.get<float>();
    if (values[i] < lowest || values[i] > highest)
      throw Error("'{}' must lie between {} and {}", key, lowest, highest);
  }
  return values;
}

Landmarks read_landmarks(const Json& crop, cv::Size size) {
  if (crop["landmarks"].is_string())
    return choice(crop, "landmarks", templates)(static_cast<float>(size.width));
  const auto points = crop["landmarks"].get<std::vector<std::array<float, 2>>>();
  if (points.size() != 5) throw Error("'landmarks' takes a template's name, or five [x, y] pairs");
  Landmarks landmarks;
  std::ranges::transform(points, landmarks.begin(), [](const auto& p) { return cv::Point2f(p[0], p[1]); });
  return landmarks;
}

Crop read_crop(const Json& json, cv::Size size) {
  Crop crop{.size = size, .border = choice(json, "border", borders)};
  if (json.contains("landmarks")) {
    check_keys(json, {"landmarks", "zoom", "refine", "border"});
    crop.refine = json.value("refine", false);
    crop.landmarks = zoom(read_landmarks(json, size), numbers<1>(json, "zoom", 1, 0.1F, 10)[0], size);
    return crop;
  }
  check_keys(json, {"landmarks", "box", "scale", "raise", "keep_aspect", "border"});
  const auto scale = numbers<2>(json, "scale", 1, 0.1F, 10);
  crop.box = choice(json, "box", box_styles);
  crop.box_scale = {scale[0], scale[1]};
  crop.raise = numbers<1>(json, "raise", 0, -1, 1)[0];
  crop.keep_aspect = json.value("keep_aspect", false);
  return crop;
}

TransformerSettings read_transformer(const Json& json) {
  check_keys(json, {"width", "blocks", "heads", "activation", "epsilon"});
  const int width = integer_at(json, "width", 0, 1, 10'000), heads = integer_at(json, "heads", 0, 1, 1000);
  if (width % heads != 0) throw Error("'width' must be a multiple of 'heads'");
  return {.width = width,
          .blocks = integer_at(json, "blocks", 0, 1, 1000),
          .heads = heads,
          .activation = choice(json, "activation", activations),
          .epsilon = static_cast<float>(number_at(json, "epsilon", 1e-6, 0, 1))};
}

BaselineOutputs read_baseline_outputs(const std::vector<std::string>& names) {
  const auto position_of = [&](const char* label) -> std::size_t {
    if (std::ranges::count(names, label) != 1) throw Error("'outputs' must list female and male, each once");
    return std::ranges::find(names, label) - names.begin();
  };
  return {names.size(), position_of("female"), position_of("male")};
}

/// The settings that not every network has. Each is silent at its default, which keeps earlier fingerprints.
std::string describe_rare_settings(const NetworkDescription& network) {
  std::string text;
  if (network.mirror_if_unsure > 0) text += fmt::format(" | mirror below {}", network.mirror_if_unsure);
  if (network.output > 0) text += fmt::format(" | output {}", network.output);
  if (network.baseline && network.baseline->count > 2)
    text += fmt::format(" | male {}", network.baseline->male);
  if (const auto& transformer = network.transformer) {
    text += fmt::format(" | {} {} {} {} {}", network.architecture, transformer->blocks, transformer->heads,
                        name_in(activations, transformer->activation), transformer->epsilon);
  }
  return text;
}

}  // namespace

Crop crop_for_run(const Crop& own, const EmbedderOptions& options) {
  if (options.located == Locates::nothing) return {.size = own.size, .border = Border::edge};
  if (options.alignment == Alignment::box) return {.size = own.size, .keep_aspect = true};
  return own;
}

std::string describe(const Crop& crop, const EmbedderOptions& options) {
  std::string text =
      fmt::format("{}x{} {}", crop.size.width, crop.size.height, name_in(borders, crop.border));
  if (options.located == Locates::nothing) return text + " whole";
  if (!crop.landmarks) {
    return text + fmt::format(" box {} {:.3f} {:.3f} {:.3f} {}",
                              crop.box ? name_in(box_styles, *crop.box) : "detected", crop.box_scale.width,
                              crop.box_scale.height, crop.raise, crop.keep_aspect);
  }
  for (const cv::Point2f& point : *crop.landmarks) text += fmt::format(" {:.2f},{:.2f}", point.x, point.y);
  return crop.refine ? text + " refined" : text;
}

NetworkDescription::NetworkDescription(const CatalogueEntry& entry, const EmbedderOptions& options) {
  const Json settings = Json::parse(entry.definition);
  with_context(fmt::format("{}: {}", entry.described_in, entry.name), [&] {
    const Json& input = settings.at("input");
    check_keys(input, {"size", "layout", "channels", "mean", "deviation", "standardise"});
    pixels = {.channels_last = choice(input, "layout", layouts),
              .bgr = choice(input, "channels", channel_orders),
              .mean = numbers<3>(input, "mean", 0, -1000, 1000),
              .deviation = numbers<3>(input, "deviation", 1, 0.001F, 1000),
              .standardise = input.value("standardise", false)};
    const auto size = numbers<2>(input, "size", 0, 8, 1024);
    const bool by_box = options.located == Locates::box && entry.has_box_crop;
    const Json& crop_settings = settings.at(by_box ? "crop_without_landmarks" : "crop");
    crop = crop_for_run(read_crop(crop_settings, cv::Size2f(size[0], size[1])), options);

    mirror = settings.value("mirror", false);
    mirror_if_unsure = number_at(settings, "mirror_if_unsure", 0, 0, 1);
    architecture = entry.architecture;
    centre_tokens = choice(settings, "tokens", token_choices);
    if (settings.contains("transformer")) transformer = read_transformer(settings["transformer"]);
    output = integer_at(settings, "output", 0, 0, 1000);
    if (entry.kind == NetworkKind::baseline) baseline = read_baseline_outputs(names_at(settings, "outputs"));
  });
}

std::string NetworkDescription::fingerprint(const WeightsFile& weights,
                                            const EmbedderOptions& options) const {
  const std::string values =
      pixels.standardise ? "standardised" : fmt::format("{::.3f} {::.3f}", pixels.mean, pixels.deviation);
  return short_digest(fmt::format("{} | {} | {} {} | mirror {} | centre {} | female {}{}", weights.sha256,
                                  describe(crop, options), name_in(channel_orders, pixels.bgr), values,
                                  mirror, centre_tokens, baseline ? std::to_string(baseline->female) : "-",
                                  describe_rare_settings(*this)));
}

}  // namespace anfe
