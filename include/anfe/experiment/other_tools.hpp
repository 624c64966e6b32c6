#pragma once

#include "anfe/experiment/rules.hpp"

namespace anfe {

/// Another tool's answers, from a table with a path and a predicted label, a `p_female`, or both. The row
/// takes the file's name. A note names the columns that were read. Throws if it is unclear which hold the
/// answers.
Scores read_other_tool(const fs::path& file, const std::vector<Sample>& samples);

inline const std::string baseline_rule = "baseline";

}  // namespace anfe
