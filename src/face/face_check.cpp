// scripts/face-check/train.py makes the network, and cuts its input in the same way.
#include "face_check.hpp"

#include "anfe/base/lazy.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/face/align.hpp"
#include "anfe/inference/network.hpp"
#include "anfe/inference/pixel_format.hpp"
#include "anfe/weights/store.hpp"

namespace anfe {
namespace {

const cv::Size input_size(32, 32);
constexpr PixelFormat pixels{.bgr = true, .standardise = true};

Network load_network() {
  const WeightsFile weights{shipped_folder() / "anfenet-face-check.onnx"};
  return {weights.read(), weights.path, pixels.shape(1, input_size.width, input_size.height), {}};
}

}  // namespace

bool looks_like_a_face(Pyramid& picture, const Face& face) {
  static const Lazy<Network> network(load_network);
  const Crop square_round_the_box{.size = input_size, .box = BoxStyle::tall, .keep_aspect = true};
  const Transform to_view = crop_transform(picture.image(), face, square_round_the_box);
  const cv::Mat view = picture.view(to_view, input_size, Border::edge);
  const float log_odds = network.get().run(pixels.to_tensor({&view, 1})).at(0).at(0);
  return log_odds >= 0;
}

}  // namespace anfe
