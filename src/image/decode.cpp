#include <opencv2/imgproc.hpp>

#include "anfe/base/allocation.hpp"
#include "anfe/base/file.hpp"
#include "anfe/base/file_kind.hpp"
#include "anfe/base/module.hpp"
#include "anfe/image/memory.hpp"
#include "formats.hpp"

namespace anfe {
namespace {

Image decode_in_module(std::string_view bytes) {
  static auto* const decode =
      module_function<decltype(anfe_decode_other)>("libanfe_codecs.so", "anfe_decode_other");
  Image image;
  decode(bytes, image);
  return image;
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

void check_fits_in_memory(std::int64_t width, std::int64_t height) {
  constexpr std::uint64_t bytes_a_pixel = 6;  // three channels, and as much again to work on them
  // The other half is for networks and libraries. They load on first use, and cannot go on without memory.
  if (width * height * bytes_a_pixel > available_memory() / 2) throw out_of_memory();
}

int reduction_for(cv::Size size) {
  return static_cast<std::uint64_t>(size.area()) > max_image_pixels / 4 ? 2 : 1;
}

Image kept(const cv::Mat& pixels) {
  const int reduction = reduction_for(pixels.size());
  if (reduction == 1) return {pixels, pixels.size()};
  Image image{.size = pixels.size()};
  cv::resize(pixels, image.pixels, pixels.size() / reduction, 0, 0, cv::INTER_AREA);
  return image;
}

Image decode_image(std::string_view bytes) {
  if (bytes.empty()) throw Error("the file is empty");
  return within_memory([&] {
    if (bytes.starts_with("\xFF\xD8\xFF")) return decode_jpeg(bytes);
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
    if (const std::string_view kind = foreign_kind(bytes); !kind.empty()) throw Error("it is {}", kind);
    return decode_in_module(bytes);
  });
}

Image read_image(const fs::path& path) { return decode_image(read_file(path, max_image_bytes)); }

}  // namespace anfe
