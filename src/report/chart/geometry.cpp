#include "geometry.hpp"

#include <algorithm>

namespace anfe {
namespace {

constexpr double rounding_error = 1e-6;
constexpr double least_visible_step = 0.25;

double distance(Position a, Position b) { return std::hypot(b.x - a.x, b.y - a.y); }

Position between(Position a, Position b, double share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

/// The stretch of a segment that is inside a frame, in shares of its length (Liang and Barsky, 1984).
struct Stretch {
  double enters = 0;
  double leaves = 1;

  /// Keeps the part where a coordinate, which goes from `start` to `end`, is within `low` and `high`.
  void confine(double start, double end, double low, double high) {
    if (start == end) {
      if (start < low || start > high) leaves = -1;
      return;
    }
    const double at_low = (low - start) / (end - start), at_high = (high - start) / (end - start);
    enters = std::max(enters, std::min(at_low, at_high));
    leaves = std::min(leaves, std::max(at_low, at_high));
  }
};

}  // namespace

bool Frame::holds(Position position) const {
  return position.x >= left - rounding_error && position.x <= right + rounding_error &&
         position.y >= top - rounding_error && position.y <= bottom + rounding_error;
}

void Frame::include(const Frame& other) {
  *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
           std::max(bottom, other.bottom)};
}

std::vector<Polyline> clip(const Polyline& line, const Frame& frame) {
  std::vector<Polyline> pieces;
  bool continues = false;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Position start = line[i - 1], end = line[i];
    Stretch inside;
    inside.confine(start.x, end.x, frame.left - rounding_error, frame.right + rounding_error);
    inside.confine(start.y, end.y, frame.top - rounding_error, frame.bottom + rounding_error);
    if (!std::isfinite(start.x + start.y + end.x + end.y) || inside.enters > inside.leaves) {
      continues = false;
      continue;
    }
    if (!continues) pieces.push_back({between(start, end, inside.enters)});
    pieces.back().push_back(between(start, end, inside.leaves));
    continues = inside.leaves == 1;
  }
  return pieces;
}

Polyline thin_out(const Polyline& line) {
  Polyline kept;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool is_end = i == 0 || i + 1 == line.size();
    if (is_end || distance(kept.back(), line[i]) >= least_visible_step) kept.push_back(line[i]);
  }
  return kept;
}

Position along(const Polyline& line, double share) {
  double way_left = 0;
  for (std::size_t i = 1; i < line.size(); ++i) way_left += share * distance(line[i - 1], line[i]);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double step = distance(line[i - 1], line[i]);
    if (way_left < step) return between(line[i - 1], line[i], way_left / step);
    way_left -= step;
  }
  return line.back();
}

}  // namespace anfe
