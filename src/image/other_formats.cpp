#include <libheif/heif.h>

#include <memory>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "anfe/base/error.hpp"
#include "anfe/base/file_kind.hpp"
#include "anfe/base/text.hpp"
#include "anfe/image/memory.hpp"
#include "appearance.hpp"
#include "formats.hpp"
#include "netpbm.hpp"
#include "opencv_codecs.hpp"

namespace anfe {
namespace {

void check(const heif_error& error) {
  if (error.code == heif_error_Ok) return;
  if (error.subcode == heif_suberror_Security_limit_exceeded) throw TooLarge("{}", error.message);
  if (error.code == heif_error_Memory_allocation_error) throw out_of_memory();
  throw Error("damaged HEIC or AVIF: {}", trim(error.message));
}

template <typename T, typename Release>
std::unique_ptr<T, Release> owned(T* pointer, Release release) {
  return {pointer, release};
}

/// libheif's own limits lie below `max_image_pixels`.
void raise_limits(heif_context* context) {
  constexpr std::uint32_t most_tiles = 16'384;
  heif_security_limits& limits = *heif_context_get_security_limits(context);
  limits.max_memory_block_size = 8 * max_image_pixels;  // four channels of 16 bits
  limits.max_items = std::max(limits.max_items, most_tiles);
}

/// HEIC and AVIF.
Image decode_heif(std::string_view bytes) {
  const auto context = owned(heif_context_alloc(), heif_context_free);
  raise_limits(context.get());
  heif_context_set_max_decoding_threads(context.get(), 0);  // images run in parallel instead
  check(heif_context_read_from_memory_without_copy(context.get(), bytes.data(), bytes.size(), nullptr));
  heif_image_handle* primary = nullptr;
  check(heif_context_get_primary_image_handle(context.get(), &primary));
  const auto handle = owned(primary, heif_image_handle_release);
  check_pixel_count(heif_image_handle_get_width(primary), heif_image_handle_get_height(primary));
  check_fits_in_memory(heif_image_handle_get_width(primary), heif_image_handle_get_height(primary));

  // libheif applies the file's rotation and mirroring, which in this format override EXIF's.
  const auto options = owned(heif_decoding_options_alloc(), heif_decoding_options_free);
  options->convert_hdr_to_8bit = 1;
  heif_image* decoded = nullptr;
  const bool has_alpha = heif_image_handle_has_alpha_channel(primary);
  check(heif_decode_image(primary, &decoded, heif_colorspace_RGB,
                          has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB,
                          options.get()));
  const auto owner = owned(decoded, heif_image_release);

  int stride = 0;
  std::uint8_t* plane = heif_image_get_plane(decoded, heif_channel_interleaved, &stride);
  const cv::Size size(heif_image_get_width(decoded, heif_channel_interleaved),
                      heif_image_get_height(decoded, heif_channel_interleaved));
  const Image rgb = kept(on_white(cv::Mat(size, has_alpha ? CV_8UC4 : CV_8UC3, plane, stride)));
  Image image{.size = size};
  cv::cvtColor(rgb.pixels, image.pixels, cv::COLOR_RGB2BGR);
  return image;
}

/// BGR, or BGRA.
cv::Mat decode_by_format(std::string_view bytes) {
  // Together these keep the alpha channel, and unlike IMREAD_UNCHANGED they obey the orientation tag.
  constexpr int with_alpha = cv::IMREAD_COLOR | cv::IMREAD_ANYCOLOR | cv::IMREAD_ANYDEPTH;
  if (bytes.starts_with("RIFF")) return decode_with_opencv(bytes, with_alpha);
  // OpenCV insists on a GIF's end mark, and passes over a second one.
  if (bytes.starts_with("GIF8")) return decode_with_opencv(std::string(bytes) + ';', with_alpha);
  if (const std::optional<int> white = netpbm_white(bytes)) {
    cv::Mat pixels = decode_with_opencv(bytes, cv::IMREAD_COLOR | cv::IMREAD_ANYDEPTH);
    pixels.convertTo(pixels, CV_8U, 255.0 / *white);
    return pixels;
  }
  return decode_with_opencv(bytes, cv::IMREAD_COLOR);  // it garbles some deep TIFFs otherwise
}

}  // namespace

void anfe_decode_other(std::string_view bytes, Image& image) {
  image = is_heif(bytes) ? decode_heif(bytes) : kept(on_white(decode_by_format(bytes)));
}

}  // namespace anfe
