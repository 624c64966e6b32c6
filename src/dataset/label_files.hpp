#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "anfe/base/file.hpp"

// The plain lists in which benchmarks keep their labels.
namespace anfe {

using Words = std::vector<std::string_view>;

/// Throws if the file is past the limit for tables, or in UTF-16.
std::string read_label_file(const fs::path& file);

/// Calls `visit` with the words of each line that has any, whatever separates them.
void for_each_line(const fs::path& file, const std::function<void(const Words&)>& visit);

/// The first word that is an image's name, or the end.
Words::const_iterator find_image_name(const Words& words);

}  // namespace anfe
