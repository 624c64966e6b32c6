#include "axis.hpp"
#include "legend.hpp"

namespace anfe {

std::string draw(const ScatterPlot& plot) {
  const Plot axes{plot.x, plot.y, {0, 0, 400, 340}};
  Svg svg;
  axes.draw_y_axis(svg);
  axes.draw_x_axis(svg, axes.frame.bottom);
  svg.rectangle(axes.frame, frame_paint);

  std::vector<LegendEntry> legend;
  for (const PointCloud& cloud : plot.clouds) {
    Pen pen{cloud.style.value_or(style_at(legend.size())), cloud.hollow, cloud.emphasis};
    for (const auto& point : cloud.points) {
      if (axes.frame.holds(axes.at(point))) pen.point(svg, axes.at(point));
    }
    // A single faint marker is too hard to see.
    if (pen.emphasis == Emphasis::faint) pen.emphasis = Emphasis::plain;
    legend.push_back({.name = cloud.name, .pen = pen, .line = false});
  }
  draw_legend(svg, legend);
  return svg.document();
}

}  // namespace anfe
