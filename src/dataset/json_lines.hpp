#pragma once

#include <filesystem>
#include <string>

namespace anfe {

/// A file with a JSON object on each line, as CSV with a column for each key. A list's items are joined by
/// commas.
std::string json_lines_as_csv(const std::filesystem::path& file);

}  // namespace anfe
