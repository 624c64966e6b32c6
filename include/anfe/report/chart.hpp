#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "anfe/evaluate/metrics.hpp"

// Each chart is a whole SVG document, with its styles inside, so that it can be saved for a paper. It grows
// to hold its text, and it has no ids, so that any number of charts can stand in one HTML page.
namespace anfe {

enum class Marker { circle, triangle, square, diamond, cross, wedge, plus, star };

struct Style {
  std::string colour;
  Marker marker = Marker::circle;
  std::string dashes;  ///< as SVG's stroke-dasharray; empty for a solid line
};

/// The first 40 styles all differ in marker or dashes, so that they can be told apart in grey print.
Style style_at(std::size_t index);

struct Tick {
  double value;
  std::string label;
};

struct Axis {
  std::string title;
  double low = 0;                       ///< at the left or the bottom. Above `high`, it reverses the axis.
  double high = 1;                      ///< at the right or the top
  std::vector<std::string> categories;  ///< if given, they stand at 0, 1, 2, ...
  bool logarithmic = false;             ///< needs positive bounds
  std::vector<Tick> ticks;              ///< if empty, round values

  /// Round bounds that hold these finite values, within `lowest` and `highest`, which may be infinite.
  static Axis fitting(std::string title, const std::vector<double>& values, double lowest, double highest);

  /// A logarithmic axis that holds the positive ones of these values, with a margin.
  static Axis fitting_logarithmic(std::string title, const std::vector<double>& values);
};

/// How many things lie between two values of x.
struct CountBar {
  double from;
  double to;
  std::size_t count;
};

struct Series {
  std::string name;                               ///< if empty, the legend leaves the series out
  std::vector<std::pair<double, double>> points;  ///< a NaN breaks the line
  std::vector<Interval> error_bars;               ///< none, or one for each point
  std::optional<Style> style;                     ///< unset: by its place in the chart
  bool secondary = false;                         ///< hollow markers on a thin dotted line
  std::vector<CountBar> counts;                   ///< a strip of bars below the plot
};

/// Whatever lies outside the axes is cut off at the frame.
struct LineChart {
  Axis x;
  Axis y;
  std::vector<Series> series;
  bool markers = true;  ///< on every point. Without, a chart of many curves still marks each a few times.
  bool diagonal = false;
  std::string title;
  std::string counts_title = "images";
};

std::string draw(const LineChart& chart);

/// The charts in a grid, row by row, above one legend that has each name once.
std::string draw_panels(const std::vector<LineChart>& panels, std::size_t columns);

enum class Emphasis { faint, plain, strong };

struct PointCloud {
  std::string name;
  std::vector<std::pair<double, double>> points;
  std::optional<Style> style;           ///< unset: by its place in the chart
  Emphasis emphasis = Emphasis::faint;  ///< `faint` suits thousands of points, `strong` a few
  bool hollow = false;                  ///< sets one faint cloud apart from another in grey print
};

struct ScatterPlot {
  Axis x;
  Axis y;
  std::vector<PointCloud> clouds;  ///< later ones lie on top
};

std::string draw(const ScatterPlot& plot);

struct HeatCell {
  double value = NAN;  ///< NaN: no colour
  std::string text;
  std::string detail;   ///< a smaller second line
  bool marked = false;  ///< hatched instead of coloured
};

struct HeatMap {
  std::string row_title;
  std::string column_title;
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  std::vector<std::vector<HeatCell>> cells;  ///< by row, and then by column
  Axis scale;                                ///< light at `low`, dark at `high`. No title, no colour bar.
  std::string marked_note;                   ///< says what hatching means, if a cell has it
};

std::string draw(const HeatMap& map);

struct Estimate {
  std::string name;
  double value;  ///< NaN if there is none; the name is shown all the same
  Interval interval;
  std::optional<Style> style;  ///< unset: the first
};

/// A marker and its interval on each line, in percent.
std::string draw_estimates(const std::string& axis_title, const std::vector<Estimate>& estimates);

std::string draw_confusion(const Confusion& confusion);

}  // namespace anfe
