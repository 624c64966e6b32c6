#pragma once

#include "anfe/image/codec.hpp"

namespace anfe {

Image decode_jpeg(std::string_view bytes);

/// HEIC and AVIF.
Image decode_heif(std::string_view bytes);

/// Throws `TooLarge` past `max_image_pixels`.
void check_pixel_count(std::int64_t width, std::int64_t height);

}  // namespace anfe
