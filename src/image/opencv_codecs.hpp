#pragma once

#include <opencv2/core.hpp>
#include <string_view>

namespace anfe {

/// `cv::imdecode` within ANFE's limits. Throws `TooLarge` before decoding, and `Error` for a damaged file.
cv::Mat decode_with_opencv(std::string_view bytes, int flags);

}  // namespace anfe
