// The synthetic-data paper's networks, which take the pixels of a small colour picture.
#include <opencv2/imgproc.hpp>

#include "anfe/base/json_fields.hpp"
#include "anfe/base/random.hpp"
#include "anfe/inference/pixel_format.hpp"
#include "anfe/train/networks.hpp"
#include "anfe/weights/store.hpp"
#include "trained.hpp"
#include "training.hpp"

namespace anfe {
namespace {

using enum Layer::Kind;

/// ImageNet's, which VGG was trained with.
constexpr PixelFormat pixel_format{.mean = {123.675, 116.28, 103.53}, .deviation = {58.395, 57.12, 57.375}};

/// VGG halves the picture five times.
constexpr int vgg_blocks = 5, min_side = 1 << vgg_blocks;

struct PictureOptions {
  Schedule schedule{.epochs = 100, .patience = 10, .batch_size = 64, .learning_rate = 1e-3, .decay = 1e-5};
  bool augment;
  int frozen_blocks;

  PictureOptions(const Parameters& parameters, bool pretrained) {
    std::vector<std::string> keys = {"augment"};
    if (pretrained) {
      schedule.learning_rate = 1e-4;  // larger steps wreck what was learned
      keys.emplace_back("frozen_blocks");
    }
    schedule = schedule.changed_by(parameters, keys);
    augment = parameters.flag("augment", true);
    frozen_blocks = parameters.integer("frozen_blocks", 4, 0, vgg_blocks);
  }
};

int side_of(Eigen::Index width) {
  const int side = cvRound(std::sqrt(width / 3.0));
  if (3 * side * side != width || side < min_side) {
    throw Error("this network takes the embedder '{}' at {} px or more, and got vectors of {} values",
                picture_embedder, min_side, width);
  }
  return side;
}

/// From the embedder's RGB values to 8-bit BGR.
cv::Mat picture_of(const float* values, int side) {
  cv::Mat picture;
  cv::Mat(side, side, CV_32FC3, const_cast<float*>(values)).convertTo(picture, CV_8U);
  cv::cvtColor(picture, picture, cv::COLOR_RGB2BGR);
  return picture;
}

/// Perhaps mirrored; turned by up to 10 degrees, zoomed by up to 10% and shifted by up to 5%.
cv::Mat augmented(const cv::Mat& picture, std::mt19937_64& random) {
  const float middle = (picture.cols - 1) / 2.0F;
  const double degrees = uniform(random, -10, 10), zoom = uniform(random, 0.9, 1.1);
  cv::Matx23d transform = cv::getRotationMatrix2D_({middle, middle}, degrees, zoom);
  for (const int axis : {0, 1}) transform(axis, 2) += uniform(random, -0.05, 0.05) * picture.cols;
  cv::Mat moved;
  cv::warpAffine(picture, moved, transform, picture.size(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  if (random() % 2) cv::flip(moved, moved, 1);
  return moved;
}

class PictureNetwork : public Classifier {
 public:
  PictureNetwork(int side, Layers layers)
      : side_(side), layers_(std::move(layers), pixel_format.shape(1, side, side)) {}

  Eigen::Index width() const override { return 3 * side_ * side_; }

  Eigen::VectorXd score(const Matrix& vectors) const override {
    Eigen::VectorXd scores(vectors.rows());
    for (Eigen::Index i = 0; i < vectors.rows(); ++i) {
      const cv::Mat picture = picture_of(vectors.row(i).data(), side_);
      scores[i] = layers_.score(pixel_format.to_tensor({&picture, 1}));
    }
    return scores;
  }

  Json to_json() const override { return {{"side", side_}, {"layers", layers_.to_json()}}; }

 private:
  int side_;
  TrainedLayers layers_;
};

Fitted fit_pictures(const TrainerSetup& setup, const PictureOptions& settings, const Examples& examples,
                    const FitOptions& options) {
  const int side = side_of(examples.vectors.width());
  const Feed feed = [&](const Rows& rows, std::optional<std::uint64_t> seed) {
    std::mt19937_64 random(seed.value_or(0));
    std::vector<cv::Mat> pictures;
    for (const std::size_t row : rows) {
      const cv::Mat picture = picture_of(examples.vectors.gather(row, 1).data(), side);
      pictures.push_back(seed && settings.augment ? augmented(picture, random) : picture);
    }
    return pixel_format.to_tensor(pictures);
  };
  return train_network(setup, settings.schedule, examples, feed, options, [&](Layers layers) {
    return std::make_shared<PictureNetwork>(side, std::move(layers));
  });
}

Fitted fit_cnn(const Examples& examples, const FitOptions& options) {
  const int last_side = side_of(examples.vectors.width()) / 8;
  const std::uint64_t seed = options.seed;
  // clang-format off
  Layers layers = {new_layer(convolution, 3, 64, seed), {pooling},
                   new_layer(convolution, 64, 64, seed), {pooling}, {dropout},
                   new_layer(convolution, 64, 128, seed), {pooling}, {dropout},
                   new_layer(dense, 128 * last_side * last_side, 256, seed), {dropout},
                   new_layer(output, 256, 1, seed)};
  // clang-format on
  return fit_pictures({.layers = std::move(layers), .jobs = options.jobs}, {options.parameters, false},
                      examples, options);
}

Fitted fit_vgg(const std::string& name, const Examples& examples, const FitOptions& options) {
  const PictureOptions settings(options.parameters, true);
  const int last_side = side_of(examples.vectors.width()) / min_side;
  TrainerSetup setup{.layers = load_weights(options.pretrained,
                                            [&](std::string_view bytes) { return read_vgg(bytes, name); }),
                     .jobs = options.jobs};
  for (int blocks = 0; blocks < settings.frozen_blocks; ++setup.frozen)
    blocks += setup.layers[setup.frozen].kind == pooling;
  setup.layers.push_back(new_layer(output, 512 * last_side * last_side, 1, options.seed));
  return fit_pictures(setup, settings, examples, options);
}

Fitted fit_vgg16(const Examples& examples, const FitOptions& options) {
  return fit_vgg("vgg16", examples, options);
}
Fitted fit_vgg19(const Examples& examples, const FitOptions& options) {
  return fit_vgg("vgg19", examples, options);
}

void check_cnn(const Parameters& parameters) { PictureOptions{parameters, false}; }
void check_vgg(const Parameters& parameters) { PictureOptions{parameters, true}; }

std::shared_ptr<const Classifier> from_json(const Json& json) {
  const int side = integer_at(json, "side", 0, min_side, 1024);
  return std::make_shared<PictureNetwork>(
      side, layers_from_json(json.at("layers"), pixel_format.shape(1, side, side)));
}

}  // namespace

const std::vector<ClassifierKind>& picture_kinds() {
  static const std::vector<ClassifierKind> kinds = {{"cnn", fit_cnn, from_json, check_cnn},
                                                    {"vgg16", fit_vgg16, from_json, check_vgg, true},
                                                    {"vgg19", fit_vgg19, from_json, check_vgg, true}};
  return kinds;
}

bool is_network(std::string_view classifier) {
  return classifier == dense_kind().name || find_named(picture_kinds(), classifier);
}

}  // namespace anfe
