#pragma once

#include "anfe/report/chart.hpp"
#include "svg.hpp"

namespace anfe {

inline constexpr const char* frame_paint = R"(fill="none" stroke="#444" stroke-width=".8")";

/// How far along the axis a value lies: 0 at its low end and 1 at its high end.
double share_of(const Axis& axis, double value);

/// Those that lie on the axis.
std::vector<Tick> ticks_of(const Axis& axis);

/// Two axes laid along a frame. Their titles go beyond all that is drawn so far.
struct Plot {
  const Axis& x_axis;
  const Axis& y_axis;
  Frame frame;

  double x(double value) const { return std::lerp(frame.left, frame.right, share_of(x_axis, value)); }
  double y(double value) const { return std::lerp(frame.bottom, frame.top, share_of(y_axis, value)); }
  Position at(std::pair<double, double> point) const { return {x(point.first), y(point.second)}; }

  /// Grid lines, with their labels below the height `labels_top`, slanted if they would touch.
  void draw_x_axis(Svg& svg, double labels_top) const;
  void draw_y_axis(Svg& svg) const;
};

}  // namespace anfe
