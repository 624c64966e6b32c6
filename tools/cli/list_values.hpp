#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace anfe::cli {

/// Decides whether the words after an option that takes several values are further values, or the command's
/// positional arguments, and repeats the option before each further value. `words` lacks the command's name.
///
/// They are all values if the positional arguments stand elsewhere. If not, they are values as long as they
/// look like the first one: `--embedder dlib dinov2 photos/`. Throws `UsageError` where that leaves it open.
std::vector<std::string> with_options_repeated(const CLI::App& command,
                                               const std::vector<std::string>& words);

}  // namespace anfe::cli
