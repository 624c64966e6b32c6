#pragma once

#include <optional>
#include <string_view>

namespace anfe {

/// The value of white in the pixels that OpenCV decodes from a PGM, PPM or PAM file, which states its own.
/// Nothing for other files, and for those that OpenCV scales by itself.
std::optional<int> netpbm_white(std::string_view bytes);

}  // namespace anfe
