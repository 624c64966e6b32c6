#pragma once

#include "anfe/report/chart.hpp"
#include "svg.hpp"

namespace anfe {

/// A style as one series or cloud uses it.
struct Pen {
  Style style;
  bool secondary = false;  ///< hollow markers, and a thin dotted line
  Emphasis emphasis = Emphasis::plain;

  std::string line_paint() const;

  /// Marks a value of the data.
  void point(Svg& svg, Position centre) const;

  /// The same marker where it only tells whose line or bars these are.
  void symbol(Svg& svg, Position centre) const;

  /// A line with a cap at both ends, cut off at the frame. It is level or upright.
  void error_bar(Svg& svg, Position from, Position to, const Frame& frame) const;
};

}  // namespace anfe
