#pragma once

#include <span>

#include "anfe/results/results.hpp"

namespace anfe {

struct PageOptions {
  fs::path path;       ///< empty: no page
  bool photos = true;  ///< without them, the page names no image either
};

/// One HTML file that needs no other file, no script and no network.
void write_page(const PageOptions& options, std::span<const Results> runs);

}  // namespace anfe
