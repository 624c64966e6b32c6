#pragma once

#include "anfe/report/report.hpp"

namespace anfe {

/// Writes each figure as SVG and PDF, each table as CSV and LaTeX, and `all.tex`, a document with all of them
/// and their captions. It replaces only what it wrote before, unchanged, and throws before writing if another
/// file is in the way.
void write_figure_folder(const fs::path& folder, const std::vector<Report>& reports);

}  // namespace anfe
