#include "anfe/report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "anfe/base/text.hpp"

namespace anfe {
namespace {

constexpr double chart_width = 480;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr const char* colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                   "#e69f00", "#56b4e9", "#000000"};
constexpr const char* grid_style = R"(stroke="#ddd")";

class Svg {
 public:
  template <typename... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    body_ += fmt::format(format, std::forward<Args>(args)...);
  }

  void line(double x1, double y1, double x2, double y2, std::string_view style) {
    add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" {}/>)", x1, y1, x2, y2, style);
  }

  void dot(double x, double y, const char* colour) {
    add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", x, y, colour);
  }

  void text(double x, double y, std::string_view words, std::string_view anchor = "middle",
            std::string_view style = "") {
    add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" {}>{}</text>)", x, y + 4, anchor, style,
        escape_html(words));
  }

  void upright_text(double x, double y, std::string_view words) {
    text(x, y, words, "middle", fmt::format(R"svg(transform="rotate(-90 {:.1f} {:.1f})")svg", x, y));
  }

  std::string finish(double width, double height) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
        R"(font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#222">)"
        R"(<rect width="{0}" height="{1}" fill="#fff"/>{2}</svg>)",
        width, height, body_);
  }

 private:
  std::string body_;
};

/// 1, 2 or 5 times a power of ten, for about five ticks.
double tick_step(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 6))), ratio = span / 6 / power;
  return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

/// An axis laid between two positions of the picture.
struct Scale {
  const Axis& axis;
  double from;
  double to;

  double operator()(double value) const {
    const double share = axis.categories.empty() ? (value - axis.low) / (axis.high - axis.low)
                                                 : (value + 0.5) / axis.categories.size();
    return from + std::clamp(share, 0.0, 1.0) * (to - from);
  }

  std::vector<std::pair<double, std::string>> ticks() const {
    std::vector<std::pair<double, std::string>> marks;
    marks.reserve(axis.categories.size());
    for (const std::string& category : axis.categories) marks.emplace_back((*this)(marks.size()), category);
    if (!marks.empty()) return marks;
    const double step = tick_step(axis.high - axis.low);
    for (auto i = static_cast<int>(std::ceil(axis.low / step - 1e-6)); i * step <= axis.high + step * 1e-6;
         ++i) {
      marks.emplace_back((*this)(i * step), fmt::format("{:g}", i * step));
    }
    return marks;
  }
};

void draw_x_axis(Svg& svg, const Scale& x, double top, double bottom) {
  for (const auto& [position, label] : x.ticks()) {
    svg.line(position, top, position, bottom, grid_style);
    svg.text(position, bottom + 13, label);
  }
  svg.text((x.from + x.to) / 2, bottom + 33, x.axis.title);
}

}  // namespace

Axis Axis::fitting(std::string title, const std::vector<double>& values, double lowest, double highest) {
  if (values.empty()) return {std::move(title), lowest, std::isfinite(highest) ? highest : lowest + 1};
  const double least = std::clamp(std::ranges::min(values), lowest, highest);
  const double most = std::clamp(std::ranges::max(values), lowest, highest);
  const double margin = std::max((std::isfinite(highest) ? highest : most) - lowest, 1e-3) / 500;
  const double low = least - margin, high = most + margin, step = tick_step(high - low);
  return {std::move(title), std::max(lowest, std::floor(low / step) * step),
          std::min(highest, std::ceil(high / step) * step)};
}

std::string draw(const LineChart& chart) {
  const Scale x{chart.x, 58, chart_width - 16}, y{chart.y, 270, 14};
  Svg svg;
  draw_x_axis(svg, x, y.to, y.from);
  for (const auto& [position, label] : y.ticks()) {
    svg.line(x.from, position, x.to, position, grid_style);
    svg.text(x.from - 6, position, label, "end");
  }
  svg.upright_text(10, (y.from + y.to) / 2, chart.y.title);
  if (chart.diagonal) svg.line(x.from, y.from, x.to, y.to, R"(stroke="#888" stroke-dasharray="3 3")");

  const double legend_top = y.from + 58;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const char* colour = colours[i % std::size(colours)];
    const std::string style = fmt::format(R"(fill="none" stroke="{}" stroke-width="2"{})", colour,
                                          i < std::size(colours) ? "" : R"( stroke-dasharray="5 3")");
    std::string points, last;
    for (const auto& [at, value] : chart.series[i].points) {
      // A curve of a million images needs no more points than the picture can show.
      const std::string point = fmt::format("{:.1f},{:.1f} ", x(at), y(value));
      if (std::exchange(last, point) != point) points += point;
      if (chart.markers) svg.dot(x(at), y(value), colour);
    }
    svg.add(R"(<polyline points="{}" {}/>)", points, style);
    const std::size_t legend_row = i / 2;
    const double left = 24 + (i % 2) * 230, middle = legend_top + 19 * legend_row;
    svg.line(left, middle, left + 20, middle, style);
    svg.text(left + 26, middle, chart.series[i].name, "start");
  }
  return svg.finish(chart_width, legend_top + 19 * std::ceil(chart.series.size() / 2.0));
}

std::string draw_estimates(const std::string& axis_title, const std::vector<Estimate>& estimates) {
  std::vector<double> bounds;
  std::size_t longest = 0;
  for (const Estimate& estimate : estimates) {
    if (!std::isnan(estimate.value))
      bounds.insert(bounds.end(), {estimate.interval.low, estimate.interval.high});
    longest = std::max(longest, estimate.name.size());
  }
  const Axis axis = Axis::fitting(axis_title, bounds, 0, 100);
  const double names_width = 7.0 * longest + 18, width = std::max(chart_width, names_width + 280);
  const Scale x{axis, names_width, width - 56};
  const double bottom = 12.0 + 24 * estimates.size();
  Svg svg;
  draw_x_axis(svg, x, 8, bottom);
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    const Estimate& estimate = estimates[i];
    const double y = 22.0 + 24 * i;
    svg.text(x.from - 10, y, estimate.name, "end");
    if (std::isnan(estimate.value)) continue;
    svg.line(x(estimate.interval.low), y, x(estimate.interval.high), y,
             R"(stroke="#7fb8d8" stroke-width="3")");
    svg.dot(x(estimate.value), y, colours[0]);
    svg.text(width - 6, y, fmt::format("{:.2f}", estimate.value), "end");
  }
  return svg.finish(width, bottom + 48);
}

std::string draw_confusion(const Confusion& confusion) {
  constexpr double left = 48, top = 46, side = 84;
  Svg svg;
  svg.text(left + side, 11, "predicted");
  svg.upright_text(10, top + side, "true");
  for (int row = 0; row < 2; ++row) {
    const Label truth = both_labels[row];
    svg.text(left + side * (row + 0.5), top - 13, to_string(truth));
    svg.upright_text(left - 14, top + side * (row + 0.5), to_string(truth));
    for (int column = 0; column < 2; ++column) {
      const std::size_t count = row == column ? confusion.right[truth] : confusion.wrong[truth];
      const double share =
          1.0 * count / std::max<std::size_t>(confusion.right[truth] + confusion.wrong[truth], 1);
      const double x = left + side * column, y = top + side * row;
      svg.add(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}" fill-opacity="{:.2f}" stroke="#fff"/>)",
              x, y, side, side, colours[0], 0.06 + 0.94 * share);
      const std::string ink = share > 0.6 ? R"(fill="#fff")" : "";
      svg.text(x + side / 2, y + side / 2 - 7, std::to_string(count), "middle", ink + R"( font-size="19")");
      svg.text(x + side / 2, y + side / 2 + 13, fmt::format("{:.1f}%", 100 * share), "middle", ink);
    }
  }
  return svg.finish(left + 2 * side + 10, top + 2 * side + 10);
}

}  // namespace anfe
