#pragma once

#include "style.hpp"

namespace anfe {

struct LegendEntry {
  std::string name;
  Pen pen;
  bool line = true;
  bool marker = true;
};

/// Below all that is drawn so far, in as many columns as fit. Entries without a name, and repeats, are left
/// out.
void draw_legend(Svg& svg, const std::vector<LegendEntry>& entries);

}  // namespace anfe
