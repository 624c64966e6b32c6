#include "axis.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace anfe {
namespace {

constexpr const char* grid_paint = R"(stroke="#ddd")";
constexpr double tick_label_size = 12;

/// 1, 2 or 5 times a power of ten, for about five ticks.
double tick_step(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 6))), ratio = span / 6 / power;
  return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

std::vector<Tick> linear_ticks(double least, double most) {
  const double step = tick_step(most - least);
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-6)));
  std::vector<Tick> ticks;
  for (auto i = std::llround(least / step); i <= std::llround(most / step); ++i)
    ticks.push_back({i * step, fmt::format("{:.{}f}", i * step, decimals)});
  return ticks;
}

std::vector<Tick> logarithmic_ticks(double least, double most) {
  if (most / least < 5) return linear_ticks(least, most);
  const std::vector<int> digits = most / least > 2000 ? std::vector{1} : std::vector{1, 2, 5};
  std::vector<Tick> ticks;
  for (int exponent = std::floor(std::log10(least)); exponent <= std::ceil(std::log10(most)); ++exponent) {
    for (const int digit : digits) {
      const double value = digit * std::pow(10, exponent);
      ticks.push_back({value, fmt::format("{:.8g}", value)});
    }
  }
  return ticks;
}

bool labels_touch(const Plot& plot, const std::vector<Tick>& ticks) {
  const auto half_width = [](const Tick& tick) {
    return text_width(tick.label, {.size = tick_label_size}) / 2;
  };
  const auto touch = [&](const Tick& a, const Tick& b) {
    return std::abs(plot.x(a.value) - plot.x(b.value)) < half_width(a) + half_width(b) + 2;
  };
  return std::ranges::adjacent_find(ticks, touch) != ticks.end();
}

}  // namespace

Axis Axis::fitting(std::string title, const std::vector<double>& values, double lowest, double highest) {
  if (values.empty()) {
    const double low = std::isfinite(lowest) ? lowest : std::min(0.0, highest - 1);
    return {std::move(title), low, std::isfinite(highest) ? highest : low + 1};
  }
  const double least = std::clamp(std::ranges::min(values), lowest, highest);
  const double most = std::clamp(std::ranges::max(values), lowest, highest);
  const double range = (std::isfinite(highest) ? highest : most) - (std::isfinite(lowest) ? lowest : least);
  const double margin = std::max(range, 1e-3) / 500;
  const double low = least - margin, high = most + margin, step = tick_step(high - low);
  return {std::move(title), std::max(lowest, std::floor(low / step) * step),
          std::min(highest, std::ceil(high / step) * step)};
}

Axis Axis::fitting_logarithmic(std::string title, const std::vector<double>& values) {
  std::vector<double> positive = values;
  std::erase_if(positive, [](double value) { return value <= 0 || !std::isfinite(value); });
  if (positive.empty()) positive = {1, 10};
  const auto [least, most] = std::ranges::minmax(positive);
  const double margin = std::max(std::pow(most / least, 0.05), 1.05);
  return {.title = std::move(title), .low = least / margin, .high = most * margin, .logarithmic = true};
}

double share_of(const Axis& axis, double value) {
  if (!axis.categories.empty()) return (value + 0.5) / axis.categories.size();
  if (axis.low == axis.high) return 0.5;
  if (axis.logarithmic) return std::log(value / axis.low) / std::log(axis.high / axis.low);
  return (value - axis.low) / (axis.high - axis.low);
}

std::vector<Tick> ticks_of(const Axis& axis) {
  std::vector<Tick> ticks = axis.ticks;
  for (std::size_t i = 0; i < axis.categories.size(); ++i) ticks.push_back({1.0 * i, axis.categories[i]});
  const auto [least, most] = std::minmax(axis.low, axis.high);
  if (ticks.empty() && least < most && std::isfinite(most - least))
    ticks = axis.logarithmic && least > 0 ? logarithmic_ticks(least, most) : linear_ticks(least, most);
  std::erase_if(ticks, [&](const Tick& tick) {
    const double share = share_of(axis, tick.value);
    return std::isnan(share) || share < -1e-6 || share > 1 + 1e-6;
  });
  return ticks;
}

void Plot::draw_x_axis(Svg& svg, double labels_top) const {
  const std::vector<Tick> ticks = ticks_of(x_axis);
  const Lettering lettering = labels_touch(*this, ticks) ? Lettering{Anchor::end, tick_label_size, 45}
                                                         : Lettering{Anchor::middle, tick_label_size};
  for (const auto& [value, label] : ticks) {
    svg.line({x(value), frame.top}, {x(value), frame.bottom}, grid_paint);
    svg.text({x(value), labels_top + 12}, label, lettering);
  }
  svg.text({frame.centre().x, svg.bounds().bottom + 11}, x_axis.title);
}

void Plot::draw_y_axis(Svg& svg) const {
  for (const auto& [value, label] : ticks_of(y_axis)) {
    svg.line({frame.left, y(value)}, {frame.right, y(value)}, grid_paint);
    svg.text({frame.left - 6, y(value)}, label, {Anchor::end, tick_label_size});
  }
  svg.text({svg.bounds().left - 5, frame.centre().y}, y_axis.title, {.angle = 90});
}

}  // namespace anfe
