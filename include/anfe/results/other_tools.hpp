#pragma once

#include "anfe/model/scores.hpp"

namespace anfe {

/// Another tool's answers, from a table with a path and a predicted label, a `p_female`, or both. The row
/// takes the file's name. A note names the columns that were read. Throws if it is unclear which hold the
/// answers.
Scores read_other_tool(const fs::path& file, const std::vector<Sample>& samples);

}  // namespace anfe
