#pragma once

#include <filesystem>
#include <string>

// An accented letter or a Korean syllable can be written as one character or as several. macOS stores names
// the second way, while keyboards and spreadsheets give the first.
namespace anfe {

/// Unicode's form NFC. Text that is not UTF-8 stays as it is.
std::string composed(const std::string& text);

/// The spelling under which the file exists, or `path` if there is none.
std::filesystem::path existing_spelling(const std::filesystem::path& path);

}  // namespace anfe
