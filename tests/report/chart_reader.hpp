#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <regex>

namespace anfe::test {

using Point = std::pair<double, double>;

inline std::vector<std::smatch> matches(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_iterator(text.begin(), text.end(), expression), std::sregex_iterator()};
}

enum class Spacing { linear, logarithmic, categories };

/// Reads a chart as a person would: a position's value comes from the labelled grid lines.
class ChartReader {
 public:
  explicit ChartReader(std::string svg, Spacing x_spacing = Spacing::linear)
      : svg_(std::move(svg)), x_spacing_(x_spacing) {
    for (const auto& tick : matches(
             svg_, R"re(d="M([-\d.]+) ([-\d.]+)L([-\d.]+) [-\d.]+" stroke="#ddd"/><text[^>]*>([^<]*)<)re")) {
      if (tick[1] != tick[3]) {
        y_ticks_.emplace_back(std::stod(tick[2]), std::stod(tick[4]));
        continue;
      }
      const double value = x_spacing == Spacing::categories ? x_ticks_.size() : std::stod(tick[4]);
      x_ticks_.emplace_back(std::stod(tick[1]), x_spacing == Spacing::logarithmic ? std::log(value) : value);
    }
  }

  std::vector<Point> dots() const {
    std::vector<Point> points;
    for (const auto& dot : matches(svg_, R"re(d="M([-\d.]+) ([-\d.]+)m[^"]*" class="point")re"))
      points.push_back(read(dot));
    return points;
  }

  /// Both ends of each.
  std::vector<Point> error_bars() const {
    std::vector<Point> ends;
    for (const auto& bar : matches(svg_, R"re(d="([^"]*)" class="error")re")) {
      const std::string path = bar[1];
      for (const auto& end : matches(path, R"re(([-\d.]+) ([-\d.]+))re")) ends.push_back(read(end));
    }
    return ends;
  }

  /// A series that leaves the frame and comes back is several lines.
  std::vector<Point> line(std::size_t number) const {
    const std::string positions = matches(svg_, R"re(points="([^"]*)")re").at(number)[1];
    std::vector<Point> points;
    for (const auto& point : matches(positions, "([^ ,]+),([^ ]+)")) points.push_back(read(point));
    return points;
  }

 private:
  static double value_at(double position, const std::vector<Point>& ticks) {
    if (ticks.size() < 2) return NAN;
    const auto [from, low] = ticks.front();
    const auto [to, high] = ticks.back();
    return low + (position - from) / (to - from) * (high - low);
  }

  Point read(const std::smatch& position) const {
    const double x = value_at(std::stod(position[1]), x_ticks_);
    return {x_spacing_ == Spacing::logarithmic ? std::exp(x) : x, value_at(std::stod(position[2]), y_ticks_)};
  }

  std::string svg_;
  Spacing x_spacing_;
  std::vector<Point> x_ticks_;  // position and value
  std::vector<Point> y_ticks_;
};

inline auto near(double x, double y, double tolerance = 0.01) {
  return testing::Pair(testing::DoubleNear(x, tolerance), testing::DoubleNear(y, tolerance));
}

}  // namespace anfe::test
