#include "hub_config.hpp"

#include <array>
#include <cmath>

#include "anfe/base/json_fields.hpp"
#include "anfe/base/names.hpp"
#include "anfe/base/numbers.hpp"

namespace anfe {
namespace {

using Colour = std::array<double, 3>;

/// What `transformers` assumes where the files are silent, and how ANFE cuts out the face.
struct Family {
  const char* architecture;
  const char* activation;
  double epsilon;
  bool crops_centre;
  Colour mean;
  Colour deviation;
  double zoom;
  double box_scale;
};

constexpr Colour half = {0.5, 0.5, 0.5};
constexpr Colour clip_mean = {0.48145466, 0.4578275, 0.40821073};
constexpr Colour clip_deviation = {0.26862954, 0.26130258, 0.27577711};

// The crops are those of the catalogue's `dinov2` and `siglip`.
constexpr Family dinov2 = {"dinov2", "gelu", 1e-6, true, clip_mean, clip_deviation, 0.7, 1.7};
constexpr Family siglip = {"siglip", "gelu_pytorch_tanh", 1e-6, false, half, half, 0.6, 1.98};
constexpr Family clip = {"clip", "quick_gelu", 1e-5, true, clip_mean, clip_deviation, 0.6, 1.98};
constexpr Family vit = {"vit", "gelu", 1e-12, false, half, half, 0.6, 1.98};

/// By `model_type`.
constexpr Named<Family> families[] = {{"dinov2", dinov2},  {"dinov2_with_registers", dinov2},
                                      {"siglip", siglip},  {"siglip_vision_model", siglip},
                                      {"siglip2", siglip}, {"siglip2_vision_model", siglip},
                                      {"clip", clip},      {"clip_vision_model", clip},
                                      {"vit", vit}};

/// A key with the value null counts as absent.
Json without_nulls(const Json& object) {
  Json kept = Json::object();
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    if (!value.is_null()) kept[key] = value;
  }
  return kept;
}

/// Old CLIP files have a second set of the tower's settings, which counts over the first.
Json vision_settings(const Json& config) {
  if (config.contains("vision_config_dict")) return without_nulls(config["vision_config_dict"]);
  return without_nulls(config.value("vision_config", config));
}

Json transformer_of(const Json& vision, const Family& family) {
  if (!vision.value("vision_use_head", true)) throw Error("it has no pooling head, so it gives no embedding");
  const bool is_gated = vision.value("use_swiglu_ffn", false);
  return {{"width", integer_at(vision, "hidden_size", 768, 1, 10'000)},
          {"blocks", integer_at(vision, "num_hidden_layers", 12, 1, 1000)},
          {"heads", integer_at(vision, "num_attention_heads", 12, 1, 1000)},
          {"activation", is_gated ? "swiglu" : text_at(vision, "hidden_act", family.activation)},
          {"epsilon", number_at(vision, "layer_norm_eps", family.epsilon, 0, 1)}};
}

/// The picture that the preprocessor makes of a square one.
Json size_of(const Json& preprocessor, const Family& family, bool is_flexible) {
  if (is_flexible) {
    const int patches_a_side = std::sqrt(integer_at(preprocessor, "max_num_patches", 256, 1, 100'000));
    return patches_a_side * integer_at(preprocessor, "patch_size", 16, 1, 1000);
  }
  const bool crops = preprocessor.value("do_center_crop", family.crops_centre);
  const Json size = preprocessor.value(crops ? "crop_size" : "size", Json(224));
  if (size.is_array()) return Json::array({size.at(1), size.at(0)});
  if (size.contains("width") && !size["width"].is_null())
    return Json::array({size["width"], size.at("height")});
  return size.is_object() ? size.at("shortest_edge") : size;
}

/// The preprocessor scales the pixels before it normalises them, and ANFE does both at once.
Json in_pixel_values(const Json& preprocessor, const char* key, const Colour& usual, double if_unused) {
  const bool rescales = preprocessor.value("do_rescale", true);
  const double scale = rescales ? number_at(preprocessor, "rescale_factor", 1.0 / 255, 1e-6, 1000) : 1;
  const Json given =
      preprocessor.value("do_normalize", true) ? preprocessor.value(key, Json(usual)) : Json(if_unused);
  Json values = Json::array();
  for (int channel = 0; channel < 3; ++channel)
    values.push_back(rounded((given.is_array() ? given.at(channel) : given).get<double>() / scale, 5));
  return values;
}

Json input_of(const Json& preprocessor, const Family& family, bool is_flexible) {
  return {{"size", size_of(preprocessor, family, is_flexible)},
          {"mean", in_pixel_values(preprocessor, "image_mean", family.mean, 0)},
          {"deviation", in_pixel_values(preprocessor, "image_std", family.deviation, 1)}};
}

}  // namespace

void check_architecture(const Json& config) {
  const std::string type = with_context(
      "config.json", [&] { return config.value("model_type", config.value("architecture", "")); });
  if (!find_named(families, type)) {
    throw Error(
        "its architecture is '{:.60}', and ANFE builds only DINOv2, SigLIP, SigLIP 2, CLIP and ViT, as the "
        "transformers library saves them. ANFE's examples/export-timm.py makes an embedder of any timm model",
        type);
  }
  if (config.contains("auto_map")) throw Error("it needs code from its repository, which ANFE never runs");
}

Json definition_from_configs(const Json& config, const Json& preprocessor) {
  const std::string type = config.at("model_type");
  const Family& family = named(families, type, "architecture").value;
  const bool is_flexible = type.starts_with("siglip2");  // NaFlex; SigLIP 2 at a fixed size says "siglip"
  const Json transformer = with_context(
      "config.json", [&] { return transformer_of(vision_settings(without_nulls(config)), family); });
  const Json input = with_context("preprocessor_config.json",
                                  [&] { return input_of(without_nulls(preprocessor), family, is_flexible); });
  return {{"architecture", family.architecture},
          {"transformer", transformer},
          {"input", input},
          {"crop", {{"landmarks", "arcface"}, {"zoom", family.zoom}}},
          {"crop_without_landmarks", {{"box", "square"}, {"scale", family.box_scale}, {"raise", 0.1}}}};
}

}  // namespace anfe
