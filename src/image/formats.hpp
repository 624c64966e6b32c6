#pragma once

#include "anfe/image/codec.hpp"

namespace anfe {

Image decode_jpeg(std::string_view bytes);
Image decode_png(std::string_view bytes);

/// Every other format, to upright BGR. These codecs are slow to load, so they lie in a module of their own.
extern "C" void anfe_decode_other(std::string_view bytes, cv::Mat& pixels);

/// Throws `TooLarge` past `max_image_pixels` or `max_image_side`.
void check_pixel_count(std::int64_t width, std::int64_t height);

/// 1, 2, 4 or 8: by how much a picture is reduced, so that its longer side keeps 3000 pixels. The smallest
/// face that is searched for then still has 75.
int reduction_for(cv::Size size);

}  // namespace anfe
