#pragma once

#include <string>
#include <string_view>

namespace anfe::scrape {

inline constexpr std::size_t max_name_bytes = 80;

/// Any text as one part of a path: ASCII letters, digits and `-_()`, starting with a letter or digit,
/// and never empty. Different texts may give the same name.
std::string safe_name(std::string_view text);

/// ".jpg", ".png" and so on, by the first bytes. Empty if they are not an image's.
std::string image_extension(std::string_view bytes);

}  // namespace anfe::scrape
