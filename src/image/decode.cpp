#include <cstdlib>

#include "anfe/base/file.hpp"
#include "anfe/base/module.hpp"
#include "formats.hpp"

namespace anfe {
namespace {

// OpenCV checks this between a header and the pixels. It reads the variable when its codecs are loaded, and
// setting it here, at start-up, comes before that and before any thread.
[[maybe_unused]] const int pixel_limit_set =
    setenv("OPENCV_IO_MAX_IMAGE_PIXELS", std::to_string(max_image_pixels).c_str(), 1);

Image decode_in_module(std::string_view bytes) {
  static auto* const decode =
      module_function<decltype(anfe_decode_other)>("libanfe_codecs.so", "anfe_decode_other");
  cv::Mat pixels;
  decode(bytes, pixels);
  return {pixels, pixels.size()};
}

}  // namespace

void check_pixel_count(std::int64_t width, std::int64_t height) {
  if (std::max(width, height) > max_image_side)
    throw TooLarge("{} x {} pixels, above the limit of {} a side", width, height, max_image_side);
  if (static_cast<std::uint64_t>(width * height) > max_image_pixels) {
    throw TooLarge("{} x {} pixels, above the limit of {} megapixels", width, height,
                   max_image_pixels / 1'000'000);
  }
}

int reduction_for(cv::Size size) {
  constexpr int kept_side = 3000;
  int reduction = 1;
  while (reduction < 8 && std::max(size.width, size.height) / (2 * reduction) >= kept_side) reduction *= 2;
  return reduction;
}

Image decode_image(std::string_view bytes) {
  if (bytes.empty()) throw Error("the file is empty");
  if (bytes.starts_with("\xFF\xD8\xFF")) return decode_jpeg(bytes);
  Image image = bytes.starts_with("\x89PNG") ? decode_png(bytes) : decode_in_module(bytes);
  image.pixels = shrink_to(image, std::max(image.size.width, image.size.height) / reduction_for(image.size));
  return image;
}

Image read_image(const fs::path& path) { return decode_image(read_file(path, max_image_bytes)); }

}  // namespace anfe
