#include "hand_crafted.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "anfe/base/digest.hpp"
#include "anfe/embed/description.hpp"
#include "descriptors.hpp"
#include "masked_face.hpp"

namespace anfe {
namespace {

/// Part of every fingerprint. Raise it when a descriptor starts to give other values.
constexpr int descriptor_version = 1;

/// What a descriptor sees: the head as VGG-16 sees it, or the bagging paper's masked face.
enum class View { grey, rgb, masked };

struct Descriptor {
  std::string_view name;
  Embedding (*compute)(const cv::Mat& picture, const Descriptor& settings);
  View view;
  int size;
  std::optional<LbpOptions> lbp;
};

Embedding lbp(const cv::Mat& grey, const Descriptor& settings) { return lbp_histograms(grey, *settings.lbp); }
Embedding hog(const cv::Mat& grey, const Descriptor& /*settings*/) { return hog_blocks(grey); }
Embedding gabor(const cv::Mat& grey, const Descriptor& /*settings*/) { return gabor_magnitudes(grey); }

/// From 0 to 255, row by row, with a pixel's channels together.
Embedding pixels(const cv::Mat& picture, const Descriptor& /*settings*/) {
  return {picture.datastart, picture.dataend};
}

constexpr Descriptor descriptors[] = {
    {"lbp", lbp, View::grey, 224, LbpOptions{.points = 24, .radius = 3, .rotation_invariant = true}},
    {"hog", hog, View::grey, 64},
    {"gabor", gabor, View::grey, 80},
    {"grey", pixels, View::grey, 64},
    {"rgb", pixels, View::rgb, 64},
    {"masked_lbp", lbp, View::masked, 80, LbpOptions{.grid = 8}},
    {"masked_hog", hog, View::masked, 80},
    {"masked_gabor", gabor, View::masked, 80},
    {"masked_grey", pixels, View::masked, 80},
};

/// `word` is a setting and its value: "radius2".
void change_setting(Descriptor& descriptor, std::string_view word) {
  struct Setting {
    std::string_view name;
    int* value;
    int lowest;
    int highest;
  };
  std::vector<Setting> settings = {{"size", &descriptor.size, 16, 256}};
  if (auto& options = descriptor.lbp) {
    settings.insert(settings.end(), {{"points", &options->points, 4, 32},
                                     {"radius", &options->radius, 1, 8},
                                     {"grid", &options->grid, 1, 16}});
  }
  const std::size_t digits = std::min(word.find_first_of("0123456789"), word.size());
  const Setting& setting = named(settings, word.substr(0, digits), "setting");
  const auto value = parse_integer(word.substr(digits));
  if (!value || *value < setting.lowest || *value > setting.highest)
    throw UsageError("{} takes a whole number from {} to {}", setting.name, setting.lowest, setting.highest);
  *setting.value = static_cast<int>(*value);
}

std::optional<Descriptor> parse_descriptor(const std::string& name) try {
  const std::vector<std::string_view> words = split(name, "-");
  const Descriptor* row = words.empty() ? nullptr : find_named(descriptors, words.front());
  if (!row) return std::nullopt;
  Descriptor descriptor = *row;
  for (const std::string_view word : std::span(words).subspan(1)) change_setting(descriptor, word);
  return descriptor;
} catch (const Error& error) {
  throw UsageError("embedder '{}': {}", name, error.what());
}

/// The same view as the catalogue's `vgg16`.
Crop head_crop(int side, bool by_landmarks) {
  Crop crop{.size = {side, side},
            .box = BoxStyle::square,
            .box_scale = {1.7, 1.7},
            .raise = 0.1,
            .border = Border::edge};
  if (by_landmarks) crop.landmarks = zoom(arcface_template(side), 0.7, crop.size);
  return crop;
}

class HandCrafted : public Embedder {
 public:
  HandCrafted(const std::string& name, const EmbedderOptions& options)
      : descriptor_(parse_descriptor(name).value()) {
    const bool by_landmarks = options.located == Locates::landmarks;
    crop_ = crop_for_run(descriptor_.view == View::masked ? masked_face_crop(by_landmarks)
                                                          : head_crop(descriptor_.size, by_landmarks),
                         options);
    const LbpOptions patterns = descriptor_.lbp.value_or(LbpOptions());
    identity_ = {lower_case(name),
                 short_digest(fmt::format("{} {} {} {} {} {} | {}", descriptor_version, descriptor_.name,
                                          descriptor_.size, patterns.points, patterns.radius, patterns.grid,
                                          describe(crop_, options)))};
  }

  EmbedderIdentity identity() const override { return identity_; }

  cv::Mat crop(const Image& image, const Face& face) const override {
    cv::Mat picture;
    cv::cvtColor(cut_out(image, face, crop_), picture,
                 descriptor_.view == View::rgb ? cv::COLOR_BGR2RGB : cv::COLOR_BGR2GRAY);
    return descriptor_.view == View::masked ? mask_face(picture, descriptor_.size) : picture;
  }

  std::vector<Embedding> embed(std::span<const cv::Mat> crops) const override {
    std::vector<Embedding> embeddings(crops.size());
    std::ranges::transform(crops, embeddings.begin(),
                           [&](const cv::Mat& picture) { return descriptor_.compute(picture, descriptor_); });
    return embeddings;
  }

 private:
  Descriptor descriptor_;
  Crop crop_;
  EmbedderIdentity identity_;
};

}  // namespace

std::vector<std::string_view> descriptor_names() {
  std::vector<std::string_view> names;
  for (const Descriptor& descriptor : descriptors) names.push_back(descriptor.name);
  return names;
}

bool is_descriptor(const std::string& name) { return parse_descriptor(name).has_value(); }

std::unique_ptr<Embedder> make_descriptor(const std::string& name, const EmbedderOptions& options) {
  return std::make_unique<HandCrafted>(name, options);
}

}  // namespace anfe
