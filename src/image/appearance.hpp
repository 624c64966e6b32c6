#pragma once

#include <string_view>

#include "anfe/image/image.hpp"

namespace anfe {

// From the pixels as they are stored to the picture that a viewer shows.

/// It stands before the EXIF data in a JPEG.
inline constexpr std::string_view exif_mark("Exif\0\0", 6);

/// Turns and mirrors the image by the orientation tag in this EXIF data, if there is one.
void make_upright(Image& image, std::string_view exif);

/// 8-bit BGR or BGRA to BGR. What lies under a transparent part, such as a person who was cut away, is not
/// seen.
cv::Mat on_white(cv::Mat pixels);

}  // namespace anfe
