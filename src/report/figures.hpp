#pragma once

#include <span>

#include "anfe/results/results.hpp"

namespace anfe {

struct Figure {
  std::string caption;
  std::string svg;
};

/// Each headline method's accuracy with its interval, over all the runs.
Figure comparison_figure(std::span<const Results> runs);

/// Accuracy against training size, ROC and reliability curves, and the groups. What a run cannot show is left
/// out.
std::vector<Figure> curve_figures(const Results& results);

std::vector<Figure> confusion_figures(const Results& results);

}  // namespace anfe
