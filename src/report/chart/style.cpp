#include "style.hpp"

#include <fmt/format.h>

#include <numbers>

#include "anfe/base/text.hpp"

namespace anfe {
namespace {

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr const char* colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                   "#000000", "#e69f00", "#56b4e9"};
constexpr const char* dash_patterns[] = {"", "7 3", "9 2.5 2 2.5", "3.5 2.5", "14 4"};
constexpr std::size_t marker_count = static_cast<std::size_t>(Marker::star) + 1;

/// A polygon round the current point of a path. Its corners are evenly spaced, from `first_angle` degrees
/// clockwise from the top, and take their distances from `radii` in turn.
std::string polygon(int corners, double first_angle, const std::vector<double>& radii) {
  std::string outline;
  Position last{0, 0};
  for (int i = 0; i < corners; ++i) {
    const double radians = (first_angle + 360.0 * i / corners) * std::numbers::pi / 180;
    const double radius = radii[i % radii.size()];
    const Position corner{radius * std::sin(radians), -radius * std::cos(radians)};
    outline += fmt::format("{}{:.2f} {:.2f}", i == 0 ? 'm' : 'l', corner.x - last.x, corner.y - last.y);
    last = corner;
  }
  return outline + "z";
}

/// Each looks about as large as a circle of this radius.
std::string outline_of(Marker marker, double radius) {
  const std::vector<double> arms = {1.3 * radius, 1.3 * radius, 0.5 * radius};
  switch (marker) {
    case Marker::triangle:
      return polygon(3, 0, {1.35 * radius});
    case Marker::wedge:
      return polygon(3, 180, {1.35 * radius});
    case Marker::square:
      return polygon(4, 45, {1.25 * radius});
    case Marker::diamond:
      return polygon(4, 0, {1.3 * radius});
    case Marker::cross:
      return polygon(12, 30, arms);
    case Marker::plus:
      return polygon(12, -15, arms);
    case Marker::star:
      return polygon(10, 0, {1.5 * radius, 0.6 * radius});
    case Marker::circle:
      break;
  }
  return fmt::format("m-{0:g} 0a{0:g} {0:g} 0 0 0 {1:g} 0a{0:g} {0:g} 0 0 0 -{1:g} 0z", radius, 2 * radius);
}

void draw_marker(Svg& svg, const Pen& pen, Position centre, std::string_view role) {
  const std::string colour = escape_html(pen.style.colour);
  double radius = 3.6;
  std::string paint;
  switch (pen.emphasis) {
    case Emphasis::faint:
      radius = 2;
      paint = pen.secondary
                  ? fmt::format(R"(fill="none" stroke="{}" stroke-width=".6" stroke-opacity=".55")", colour)
                  : fmt::format(R"(fill="{}" fill-opacity=".35")", colour);
      break;
    case Emphasis::plain:
      paint = pen.secondary ? fmt::format(R"(fill="#fff" stroke="{}" stroke-width="1.1")", colour)
                            : fmt::format(R"(fill="{}")", colour);
      break;
    case Emphasis::strong:
      radius = 7.5;
      svg.shape(centre, 1.5 * radius, outline_of(pen.style.marker, radius),
                R"(fill="none" stroke="#fff" stroke-width="5" stroke-linejoin="round")");
      paint = fmt::format(R"(fill="{}" stroke="#000" stroke-width="1.5")", pen.secondary ? "#fff" : colour);
      break;
  }
  svg.shape(centre, 1.5 * radius, outline_of(pen.style.marker, radius),
            fmt::format(R"(class="{}" {})", role, paint));
}

}  // namespace

Style style_at(std::size_t index) {
  return {colours[index % std::size(colours)], static_cast<Marker>(index % marker_count),
          dash_patterns[index % std::size(dash_patterns)]};
}

std::string Pen::line_paint() const {
  const std::string dashes = secondary ? "1.2 2.2" : style.dashes.empty() ? "none" : style.dashes;
  return fmt::format(R"(stroke="{}" stroke-width="{}" stroke-dasharray="{}")", escape_html(style.colour),
                     secondary ? 1.2 : 1.7, escape_html(dashes));
}

void Pen::point(Svg& svg, Position centre) const { draw_marker(svg, *this, centre, "point"); }

void Pen::symbol(Svg& svg, Position centre) const { draw_marker(svg, *this, centre, "symbol"); }

void Pen::error_bar(Svg& svg, Position from, Position to, const Frame& frame) const {
  const std::string paint = fmt::format(R"(stroke="{}")", escape_html(style.colour));
  const Position half_cap = from.x == to.x ? Position{3, 0} : Position{0, 3};
  for (const Polyline& bar : clip({from, to}, frame)) {
    svg.line(bar.front(), bar.back(), R"(class="error" )" + paint);
    for (const Position end : {from, to}) {
      if (!frame.holds(end)) continue;
      svg.line({end.x - half_cap.x, end.y - half_cap.y}, {end.x + half_cap.x, end.y + half_cap.y}, paint);
    }
  }
}

}  // namespace anfe
