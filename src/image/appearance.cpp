#include "appearance.hpp"

#include <libexif/exif-data.h>

#include <memory>
#include <opencv2/imgproc.hpp>
#include <span>

namespace anfe {
namespace {

int orientation_in(std::string_view exif) {
  const std::string marked = std::string(exif_mark).append(exif);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(marked.data()), marked.size()),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace

// Orientations 5 to 8 are 1 to 4 after swapping rows and columns.
void make_upright(Image& image, std::string_view exif) {
  int orientation = exif.empty() ? 1 : orientation_in(exif);
  if (orientation < 2 || orientation > 8) return;
  if (orientation > 4) {
    image = {image.pixels.t(), {image.size.height, image.size.width}};
    orientation -= 4;
  }
  if (orientation > 1) cv::flip(image.pixels, image.pixels, orientation == 2 ? 1 : orientation == 3 ? -1 : 0);
}

cv::Mat on_white(cv::Mat pixels) {
  if (pixels.channels() == 3) return pixels;
  const bool alpha_is_used = cv::sum(pixels)[3] > 0;  // some programs leave it at zero
  for (int y = 0; alpha_is_used && y < pixels.rows; ++y) {
    for (cv::Vec4b& pixel : std::span(pixels.ptr<cv::Vec4b>(y), pixels.cols)) {
      if (pixel[3] == 255) continue;
      for (int c = 0; c < 3; ++c) pixel[c] = 255 - (255 - pixel[c]) * pixel[3] / 255;
    }
  }
  cv::Mat opaque;
  cv::cvtColor(pixels, opaque, cv::COLOR_BGRA2BGR);
  return opaque;
}

}  // namespace anfe
