#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "anfe/image/image.hpp"

namespace anfe {

/// Above any camera's photos, which reach 200 megapixels.
inline constexpr std::uint64_t max_image_pixels = 256'000'000;
inline constexpr std::int64_t max_image_side = 1 << 20;  ///< as OpenCV's own
inline constexpr std::uint64_t max_image_bytes = 500'000'000;

/// Any common format, told by its content, to upright 8-bit pixels. Throws `TooLarge` before decoding
/// if the image is past the limit, and `Error` if it is damaged, cut off or not an image.
Image decode_image(std::string_view bytes);

Image read_image(const std::filesystem::path& path);

/// Throws unless they are 8-bit grey, BGR or BGRA, and within the limits.
void check_pixels(const cv::Mat& pixels);

/// Shares the pixels where it can.
Image image_of_pixels(const cv::Mat& pixels);

/// From 8-bit BGR.
std::string encode_jpeg(const cv::Mat& pixels, int quality = 90);

}  // namespace anfe
