#pragma once

#include <string>
#include <vector>

#include "anfe/evaluate/metrics.hpp"

// Each chart is a whole SVG document, with its styles inside, so that it can be saved for a paper.
namespace anfe {

struct Axis {
  std::string title;
  double low = 0;
  double high = 1;
  std::vector<std::string> categories;  ///< if given, they stand at 0, 1, 2, ...

  /// Round bounds that hold these finite values, within `lowest` and `highest`, which may be infinite.
  static Axis fitting(std::string title, const std::vector<double>& values, double lowest, double highest);
};

struct Series {
  std::string name;
  std::vector<std::pair<double, double>> points;
};

struct LineChart {
  Axis x;
  Axis y;
  std::vector<Series> series;
  bool markers = true;
  bool diagonal = false;
};

struct Estimate {
  std::string name;
  double value;  ///< NaN if there is none; the name is shown all the same
  Interval interval;
};

std::string draw(const LineChart& chart);

/// A dot and its interval on each line, in percent.
std::string draw_estimates(const std::string& axis_title, const std::vector<Estimate>& estimates);

std::string draw_confusion(const Confusion& confusion);

}  // namespace anfe
