#pragma once

#include <cstddef>
#include <string_view>

namespace anfe {

/// How much of a file's start `foreign_kind` looks at.
inline constexpr std::size_t signature_bytes = 512;

/// For a file that is neither text nor a picture that can be read: what its first bytes say that it is, with
/// the way on, as in "an archive; unpack it first". Empty for any other file.
std::string_view foreign_kind(std::string_view bytes);

/// Whether the bytes start a HEIC or AVIF file. Videos and some raw photos have the same container.
bool is_heif(std::string_view bytes);

}  // namespace anfe
