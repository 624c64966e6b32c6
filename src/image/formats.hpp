#pragma once

#include "anfe/image/codec.hpp"

namespace anfe {

Image decode_jpeg(std::string_view bytes);

/// Every other format, to upright BGR. These codecs are slow to load, so they lie in a module of their own.
extern "C" void anfe_decode_other(std::string_view bytes, cv::Mat& pixels);

/// Throws `TooLarge` past `max_image_pixels`.
void check_pixel_count(std::int64_t width, std::int64_t height);

}  // namespace anfe
