#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace anfe {

/// SHA-256, as 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);
std::string sha256_of_file(const std::filesystem::path& path);

/// The first 16 digits of SHA-256: enough to tell files and settings apart where nobody is attacking.
std::string short_digest(std::string_view bytes);

std::string to_hex(std::string_view bytes);
std::string to_base64(std::string_view bytes);

}  // namespace anfe
