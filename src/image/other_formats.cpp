#include <libheif/heif.h>

#include <memory>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "anfe/base/error.hpp"
#include "anfe/base/text.hpp"
#include "appearance.hpp"
#include "formats.hpp"

namespace anfe {
namespace {

void check(const heif_error& error) {
  if (error.code == heif_error_Ok) return;
  if (error.subcode == heif_suberror_Security_limit_exceeded) throw TooLarge("{}", error.message);
  throw Error("damaged HEIC or AVIF: {}", trim(error.message));
}

template <typename T, typename Release>
std::unique_ptr<T, Release> owned(T* pointer, Release release) {
  return {pointer, release};
}

/// HEIC and AVIF, as BGRA.
cv::Mat decode_heif(std::string_view bytes) {
  const auto context = owned(heif_context_alloc(), heif_context_free);
  check(heif_context_read_from_memory_without_copy(context.get(), bytes.data(), bytes.size(), nullptr));
  heif_image_handle* primary = nullptr;
  check(heif_context_get_primary_image_handle(context.get(), &primary));
  const auto handle = owned(primary, heif_image_handle_release);
  check_pixel_count(heif_image_handle_get_width(primary), heif_image_handle_get_height(primary));

  // libheif applies the file's rotation and mirroring, which in this format override EXIF's.
  const auto options = owned(heif_decoding_options_alloc(), heif_decoding_options_free);
  options->convert_hdr_to_8bit = 1;
  heif_image* decoded = nullptr;
  check(
      heif_decode_image(primary, &decoded, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, options.get()));
  const auto image = owned(decoded, heif_image_release);

  int stride = 0;
  std::uint8_t* plane = heif_image_get_plane(decoded, heif_channel_interleaved, &stride);
  const cv::Mat rgba(heif_image_get_height(decoded, heif_channel_interleaved),
                     heif_image_get_width(decoded, heif_channel_interleaved), CV_8UC4, plane, stride);
  cv::Mat pixels;
  cv::cvtColor(rgba, pixels, cv::COLOR_RGBA2BGRA);
  return pixels;
}

/// WebP and GIF keep their alpha channel. The others become BGR here, since OpenCV garbles some deep TIFFs
/// otherwise.
cv::Mat decode_with_opencv(std::string_view bytes) {
  [[maybe_unused]] static const auto silenced =
      cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  cv::Mat pixels;
  try {
    // Together these keep the alpha channel, and unlike IMREAD_UNCHANGED they obey the orientation tag.
    constexpr int as_stored = cv::IMREAD_COLOR | cv::IMREAD_ANYCOLOR | cv::IMREAD_ANYDEPTH;
    const bool may_have_alpha = bytes.starts_with("RIFF") || bytes.starts_with("GIF8");
    pixels = cv::imdecode(
        cv::_InputArray(reinterpret_cast<const uchar*>(bytes.data()), static_cast<int>(bytes.size())),
        may_have_alpha ? as_stored : cv::IMREAD_COLOR);
  } catch (const cv::Exception& error) {
    if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
    if (error.err.find("CV_IO_MAX_IMAGE") != std::string::npos)
      throw TooLarge("above the limit of {} megapixels", max_image_pixels / 1'000'000);
  }
  if (pixels.empty()) throw Error("not an image in a known format, or damaged");
  return pixels;
}

}  // namespace

void anfe_decode_other(std::string_view bytes, cv::Mat& pixels) {
  const bool is_heif = bytes.size() > 12 && bytes.substr(4, 4) == "ftyp";
  pixels = on_white(is_heif ? decode_heif(bytes) : decode_with_opencv(bytes));
}

}  // namespace anfe
