#pragma once

#include "anfe/report/report.hpp"

namespace anfe {

/// One HTML file that needs no other file, no script and no network. With `photos`, only its owner can read
/// it.
void write_page(const fs::path& path, const std::vector<Report>& reports, bool photos);

}  // namespace anfe
