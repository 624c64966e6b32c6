#pragma once

#include "anfe/report/table.hpp"

// Both take a network's `Fitted::report`.
namespace anfe {

/// A row for each epoch, with rates as fractions.
Table learning_curve_table(const Json& report);

/// The training and validation losses, as an SVG document.
std::string learning_curve_chart(const Json& report);

}  // namespace anfe
