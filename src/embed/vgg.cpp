// VGG (Simonyan and Zisserman 2015) up to its last pooling: at 224 px, 512 maps of 7x7, one after another.
#include "anfe/inference/layers.hpp"
#include "neural_embedder.hpp"

namespace anfe {

std::string build_vgg(std::string_view weights, const NetworkDescription& description) {
  const cv::Size size = description.crop.size;
  return to_onnx(read_vgg(weights, description.architecture), {any_size, 3, size.height, size.width});
}

}  // namespace anfe
