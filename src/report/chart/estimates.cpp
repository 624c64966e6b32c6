#include <fmt/format.h>

#include "axis.hpp"
#include "style.hpp"

namespace anfe {

std::string draw_estimates(const std::string& axis_title, const std::vector<Estimate>& estimates) {
  constexpr double row_height = 22;
  std::vector<double> values;
  for (const Estimate& estimate : estimates) {
    if (std::isnan(estimate.value)) continue;
    for (const double value : {estimate.interval.low, estimate.value, estimate.interval.high}) {
      if (std::isfinite(value)) values.push_back(value);
    }
  }
  const Axis x_axis = Axis::fitting(axis_title, values, 0, 100), no_axis;
  const Plot plot{x_axis, no_axis, {0, 0, 280, row_height * estimates.size()}};

  Svg svg;
  plot.draw_x_axis(svg, plot.frame.bottom);
  svg.rectangle(plot.frame, frame_paint);
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    const auto& [name, value, interval, style] = estimates[i];
    const double y = row_height * (i + 0.5);
    svg.text({plot.frame.left - 8, y}, name, {Anchor::end});
    if (!std::isfinite(value)) continue;
    const Pen pen{style.value_or(style_at(0))};
    pen.error_bar(svg, {plot.x(interval.low), y}, {plot.x(interval.high), y}, plot.frame);
    pen.point(svg, {plot.x(value), y});
    svg.text({plot.frame.right + 52, y}, fmt::format("{:.2f}", value), {Anchor::end});
  }
  return svg.document();
}

}  // namespace anfe
