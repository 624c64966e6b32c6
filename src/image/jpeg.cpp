// JPEG goes straight to libjpeg-turbo, which unlike OpenCV tells when a file is cut off.

#include <algorithm>
#include <cstdio>
#include <memory>
#include <opencv2/core.hpp>

// These need <cstdio> first, and the numbers of the messages depend on <jconfig.h>.
#include <jconfig.h>
#include <jerror.h>
#include <jpeglib.h>

#include "anfe/base/error.hpp"
#include "anfe/image/memory.hpp"
#include "appearance.hpp"
#include "formats.hpp"

namespace anfe {
namespace {

/// A progressive file has about ten. Thousands take minutes to decode.
constexpr int max_scans = 500;

[[noreturn]] void throw_error(j_common_ptr codec) {
  if (codec->err->msg_code == JERR_OUT_OF_MEMORY) throw out_of_memory();
  char message[JMSG_LENGTH_MAX];
  codec->err->format_message(codec, message);
  throw Error("damaged or unsupported JPEG: {}", message);
}

/// libjpeg fills what is missing with grey and only warns. Other warnings are harmless.
void throw_if_pixels_are_lost(j_common_ptr codec, int level) {
  if (level >= 0) return;
  const int code = codec->err->msg_code;
  // Some cameras omit the end mark, and libjpeg makes one up. It tells if Huffman codes are missing too.
  if (code == JWRN_JPEG_EOF) ++codec->err->num_warnings;
  if (code == JWRN_HIT_MARKER ||
      (code == JWRN_JPEG_EOF && reinterpret_cast<j_decompress_ptr>(codec)->arith_code))
    throw Error("the JPEG is cut off");
  if (code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) throw_error(codec);
}

jpeg_error_mgr* throwing(jpeg_error_mgr& errors) {
  jpeg_std_error(&errors);
  errors.error_exit = throw_error;
  errors.emit_message = throw_if_pixels_are_lost;
  return &errors;
}

bool ran_out_of_bytes(const jpeg_decompress_struct& decoder) { return decoder.err->num_warnings > 0; }

/// Whether the scans so far have covered every component and, in a progressive file, every bit.
bool has_every_scan(const jpeg_decompress_struct& decoder) {
  for (int c = 0; c < decoder.num_components; ++c) {
    if (!decoder.comp_info[c].quant_table) return false;
    if (decoder.progressive_mode && std::ranges::count(decoder.coef_bits[c], 0) < DCTSIZE2) return false;
  }
  return true;
}

/// Stops with the last pixel, since what follows need not be an end mark.
void read_scans(jpeg_decompress_struct& decoder) {
  while (true) {
    const int event = jpeg_consume_input(&decoder);
    if (decoder.input_scan_number > max_scans)
      throw TooLarge("more than the limit of {} progressive scans", max_scans);
    if (event == JPEG_SCAN_COMPLETED && has_every_scan(decoder)) return;
    if (event != JPEG_REACHED_EOI) continue;
    if (ran_out_of_bytes(decoder)) throw Error("the JPEG is cut off");
    return;
  }
}

/// A download that stopped in a file of its full size leaves zeros, which decode without a warning.
bool ended_among_zeros(const jpeg_decompress_struct& decoder, std::string_view bytes) {
  if (decoder.unread_marker != 0 || ran_out_of_bytes(decoder)) return false;
  constexpr std::size_t read_ahead = 8;  // so many bytes of a trailer may have been taken
  const std::size_t end = bytes.size() - decoder.src->bytes_in_buffer;
  return bytes.substr(0, end).ends_with(std::string(read_ahead + 1, '\0')) &&
         bytes.find("\xFF\xD9", end) == std::string_view::npos;
}

std::string_view exif_of(const jpeg_decompress_struct& decoder) {
  for (jpeg_saved_marker_ptr marker = decoder.marker_list; marker; marker = marker->next) {
    const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (data.starts_with(exif_mark)) return data.substr(exif_mark.size());
  }
  return "";
}

/// Adobe's programs, whose files carry their marker, store the inks inverted.
cv::Mat from_cmyk(const cv::Mat& inks, bool inverted) {
  std::vector<cv::Mat> light;
  cv::split(inverted ? inks : cv::Mat(~inks), light);
  const auto channel = [&](int ink) -> cv::Mat { return light[ink].mul(light[3], 1.0 / 255); };
  cv::Mat pixels;
  cv::merge(std::vector{channel(2), channel(1), channel(0)}, pixels);
  return pixels;
}

}  // namespace

Image decode_jpeg(std::string_view bytes) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct decoder{.err = throwing(errors)};
  jpeg_create_decompress(&decoder);
  const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> guard(
      &decoder, jpeg_destroy_decompress);
  jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_save_markers(&decoder, JPEG_APP0 + 1, 0xFFFF);
  jpeg_read_header(&decoder, TRUE);
  check_pixel_count(decoder.image_width, decoder.image_height);

  const bool is_cmyk = decoder.num_components == 4;
  decoder.out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_BGR;
  decoder.scale_num = 1;
  decoder.scale_denom = reduction_for(cv::Size(decoder.image_width, decoder.image_height));
  decoder.buffered_image = jpeg_has_multiple_scans(&decoder);
  jpeg_start_decompress(&decoder);
  if (decoder.buffered_image) {
    read_scans(decoder);
    jpeg_start_output(&decoder, decoder.input_scan_number);
  }
  cv::Mat pixels(decoder.output_height, decoder.output_width, is_cmyk ? CV_8UC4 : CV_8UC3);
  while (decoder.output_scanline < decoder.output_height) {
    JSAMPROW row = pixels.ptr(decoder.output_scanline);
    jpeg_read_scanlines(&decoder, &row, 1);
  }
  if (ended_among_zeros(decoder, bytes)) throw Error("the JPEG is cut off");

  Image image{is_cmyk ? from_cmyk(pixels, decoder.saw_Adobe_marker) : pixels,
              cv::Size(decoder.image_width, decoder.image_height)};
  make_upright(image, exif_of(decoder));
  return image;
}

std::string encode_jpeg(const cv::Mat& pixels, int quality) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct encoder{.err = throwing(errors)};
  jpeg_create_compress(&encoder);
  const std::unique_ptr<jpeg_compress_struct, decltype(&jpeg_destroy_compress)> guard(&encoder,
                                                                                      jpeg_destroy_compress);
  unsigned char* buffer = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&encoder, &buffer, &size);
  encoder.image_width = pixels.cols;
  encoder.image_height = pixels.rows;
  encoder.input_components = 3;
  encoder.in_color_space = JCS_EXT_BGR;
  jpeg_set_defaults(&encoder);
  jpeg_set_quality(&encoder, quality, TRUE);
  encoder.optimize_coding = TRUE;
  jpeg_start_compress(&encoder, TRUE);
  for (int y = 0; y < pixels.rows; ++y) {
    auto* row = const_cast<unsigned char*>(pixels.ptr(y));
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(buffer, std::free);
  return {reinterpret_cast<const char*>(buffer), size};
}

}  // namespace anfe
