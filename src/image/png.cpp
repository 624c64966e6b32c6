// PNG goes straight to libpng, whose messages OpenCV would print without the file's name.

#include <png.h>

#include "anfe/base/error.hpp"
#include "anfe/image/memory.hpp"
#include "appearance.hpp"
#include "formats.hpp"

namespace anfe {
namespace {

[[noreturn]] void throw_error(png_struct* /*png*/, const char* message) {
  if (std::string_view(message).ends_with("memory")) throw out_of_memory();
  throw Error("damaged PNG: {}", message);
}

/// Warnings are about colour profiles and the like, never about the pixels.
void ignore_warning(png_struct* /*png*/, const char* /*message*/) {}

void take_bytes(png_struct* png, png_byte* target, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (count > rest.size()) throw Error("the PNG is cut off");
  rest.remove_prefix(rest.copy(reinterpret_cast<char*>(target), count));
}

struct Reader {
  png_struct* png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_error, ignore_warning);
  png_info* info = png_create_info_struct(png);

  Reader() = default;
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }
};

/// An orientation may stand after the pixels. They are whole by now, so no flaw from here on matters.
void read_what_follows(const Reader& reader) try {
  png_read_end(reader.png, reader.info);
} catch (const Error&) {
  return;
}

}  // namespace

Image decode_png(std::string_view bytes) {
  Reader reader;
  png_struct* const png = reader.png;
  png_set_read_fn(png, &bytes, take_bytes);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);  // some encoders understate theirs
  png_read_info(png, reader.info);
  const cv::Size size(png_get_image_width(png, reader.info), png_get_image_height(png, reader.info));
  check_pixel_count(size.width, size.height);
  check_fits_in_memory(size.width, size.height);

  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_bgr(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, reader.info);
  cv::Mat pixels(size, CV_8UC(png_get_channels(png, reader.info)));
  for (int pass = 0; pass < passes; ++pass) {
    for (int y = 0; y < size.height; ++y) png_read_row(png, pixels.ptr(y), nullptr);
  }
  read_what_follows(reader);

  png_byte* exif = nullptr;
  png_uint_32 exif_length = 0;
  png_get_eXIf_1(png, reader.info, &exif_length, &exif);
  Image image = kept(on_white(pixels));
  make_upright(image, {reinterpret_cast<const char*>(exif), exif_length});
  return image;
}

}  // namespace anfe
