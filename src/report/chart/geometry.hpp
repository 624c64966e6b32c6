#pragma once

#include <cmath>
#include <vector>

namespace anfe {

/// In a picture's pixels, with y pointing down.
struct Position {
  double x;
  double y;
};

using Polyline = std::vector<Position>;

struct Frame {
  double left;
  double top;
  double right;
  double bottom;

  double width() const { return right - left; }
  double height() const { return bottom - top; }
  Position centre() const { return {(left + right) / 2, (top + bottom) / 2}; }

  /// The edge counts as inside.
  bool holds(Position position) const;

  /// Grows to hold `other`.
  void include(const Frame& other);
};

/// The pieces of a line that lie inside the frame. A position that is not finite breaks the line.
std::vector<Polyline> clip(const Polyline& line, const Frame& frame);

/// Without the positions that are too close to the one before to be seen. Both ends stay.
Polyline thin_out(const Polyline& line);

/// The position at this share of the way along a line that is not empty.
Position along(const Polyline& line, double share);

}  // namespace anfe
