#pragma once

#include "anfe/image/codec.hpp"

namespace anfe {

Image decode_jpeg(std::string_view bytes);
Image decode_png(std::string_view bytes);

/// Every other format. These codecs are slow to load, so they lie in a module of their own.
extern "C" void anfe_decode_other(std::string_view bytes, Image& image);

/// Throws `TooLarge` past `max_image_pixels` or `max_image_side`.
void check_pixel_count(std::int64_t width, std::int64_t height);

/// For formats that are decoded at full size. Past a job's limit the process is killed, and no allocation
/// fails.
void check_fits_in_memory(std::int64_t width, std::int64_t height);

/// 1 or 2: by how much a picture is reduced, so that none keeps more than a quarter of `max_image_pixels`.
int reduction_for(cv::Size size);

/// The image with these pixels, reduced if they are that many. Otherwise it shares them.
Image kept(const cv::Mat& pixels);

}  // namespace anfe
