#include <fmt/format.h>

#include <algorithm>

#include "anfe/base/text.hpp"
#include "axis.hpp"
#include "legend.hpp"

namespace anfe {
namespace {

constexpr Frame single_frame{0, 0, 400, 260};
constexpr Frame wide_panel_frame{0, 0, 290, 210};
constexpr Frame narrow_panel_frame{0, 0, 190, 150};
constexpr double strip_height = 42;

Pen pen_of(const LineChart& chart, std::size_t series) {
  return {chart.series[series].style.value_or(style_at(series)), chart.series[series].secondary};
}

/// Whether curves without markers need a few all the same, because two of them have the same dashes.
bool needs_symbols(const LineChart& chart) {
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (pen_of(chart, i).style.dashes == pen_of(chart, earlier).style.dashes) return !chart.markers;
    }
  }
  return false;
}

std::vector<LegendEntry> legend_of(const LineChart& chart) {
  const bool marker = chart.markers || needs_symbols(chart);
  std::vector<LegendEntry> entries;
  entries.reserve(chart.series.size());
  for (std::size_t i = 0; i < chart.series.size(); ++i)
    entries.push_back({.name = chart.series[i].name, .pen = pen_of(chart, i), .marker = marker});
  return entries;
}

void draw_series(Svg& svg, const Plot& plot, const LineChart& chart, std::size_t index) {
  const Series& series = chart.series[index];
  const Pen pen = pen_of(chart, index);
  Polyline line;
  line.reserve(series.points.size());
  for (const auto& point : series.points) line.push_back(plot.at(point));

  for (const Polyline& piece : clip(line, plot.frame)) {
    svg.polyline(thin_out(piece), pen.line_paint());
    if (!needs_symbols(chart)) continue;
    // Staggered, so that curves that run together do not hide each other's.
    constexpr int symbols = 3;
    const double stagger = (index + 0.5) / chart.series.size();
    for (int i = 0; i < symbols; ++i) pen.symbol(svg, along(piece, (i + stagger) / symbols));
  }
  for (std::size_t i = 0; i < series.error_bars.size(); ++i) {
    const auto [low, high] = series.error_bars[i];
    if (low != high)
      pen.error_bar(svg, {line.at(i).x, plot.y(low)}, {line.at(i).x, plot.y(high)}, plot.frame);
  }
  if (!chart.markers) return;
  for (const Position position : line) {
    if (plot.frame.holds(position)) pen.point(svg, position);
  }
}

/// Each bar has its count above it, for the small ones are hardly seen beside the large.
void draw_counts(Svg& svg, const Plot& plot, const std::vector<CountBar>& counts, const Pen& pen,
                 double base) {
  constexpr double tallest = strip_height - 20;
  const double most = std::max(1.0, 1.0 * std::ranges::max(counts, {}, &CountBar::count).count);
  const std::string paint = fmt::format(R"(fill="{}" fill-opacity=".7")", escape_html(pen.style.colour));
  for (const auto& [from, to, count] : counts) {
    const auto [left, right] = std::minmax({plot.x(from), plot.x(to)});
    const Frame bar{left + 1, base - tallest * count / most, right - 1, base};
    if (!plot.frame.holds({bar.centre().x, plot.frame.top})) continue;
    if (bar.width() > 0) svg.rectangle(bar, paint);
    svg.text({bar.centre().x, bar.top - 7}, std::to_string(count), {.size = 10});
  }
  svg.line({plot.frame.left, base}, {plot.frame.right, base}, frame_paint);
  pen.symbol(svg, {plot.frame.left - 12, base - tallest / 2});
}

Svg draw_plot(const LineChart& chart, const Frame& frame) {
  const Plot plot{chart.x, chart.y, frame};
  Svg svg;
  plot.draw_y_axis(svg);
  const double titles_x = svg.bounds().left + 8;

  double bottom = frame.bottom;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    if (chart.series[i].counts.empty()) continue;
    bottom += strip_height;
    draw_counts(svg, plot, chart.series[i].counts, pen_of(chart, i), bottom);
  }
  if (bottom > frame.bottom)
    svg.text({titles_x, (frame.bottom + bottom) / 2 + 6}, chart.counts_title, {.angle = 90});

  plot.draw_x_axis(svg, bottom);
  svg.rectangle(frame, frame_paint);
  svg.text({frame.centre().x, frame.top - 14}, chart.title, {.bold = true});
  if (chart.diagonal) {
    const auto [low, high] = std::minmax(chart.x.low, chart.x.high);
    for (const Polyline& piece : clip({plot.at({low, low}), plot.at({high, high})}, frame))
      svg.line(piece.front(), piece.back(), R"(stroke="#888" stroke-width=".8")");
  }
  for (std::size_t i = 0; i < chart.series.size(); ++i) draw_series(svg, plot, chart, i);
  return svg;
}

}  // namespace

std::string draw(const LineChart& chart) {
  Svg svg = draw_plot(chart, single_frame);
  draw_legend(svg, legend_of(chart));
  return svg.document();
}

std::string draw_panels(const std::vector<LineChart>& panels, std::size_t columns) {
  columns = std::max<std::size_t>(std::min(columns, panels.size()), 1);
  const Frame frame = columns == 1 ? single_frame : columns == 2 ? wide_panel_frame : narrow_panel_frame;
  std::vector<Svg> plots;
  std::vector<LegendEntry> legend;
  Frame cell{};
  for (const LineChart& panel : panels) {
    cell.include(plots.emplace_back(draw_plot(panel, frame)).bounds());
    std::ranges::copy(legend_of(panel), std::back_inserter(legend));
  }

  Svg svg;
  for (std::size_t i = 0; i < plots.size(); ++i) {
    const std::size_t row = i / columns, column = i % columns;
    svg.place(plots[i], {column * (cell.width() + 4), row * (cell.height() + 12)});
  }
  draw_legend(svg, legend);
  return svg.document();
}

}  // namespace anfe
