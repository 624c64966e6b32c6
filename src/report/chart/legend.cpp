#include "legend.hpp"

#include <algorithm>
#include <set>

namespace anfe {

void draw_legend(Svg& svg, const std::vector<LegendEntry>& entries) {
  constexpr Lettering lettering{Anchor::start, 12};
  constexpr double row_height = 20, name_gap = 6, column_gap = 12;

  std::vector<LegendEntry> shown;
  std::set<std::pair<std::string, bool>> seen;
  double sample_width = 16, name_width = 0;
  for (const LegendEntry& entry : entries) {
    if (entry.name.empty() || !seen.emplace(entry.name, entry.pen.secondary).second) continue;
    shown.push_back(entry);
    if (entry.line) sample_width = 42;
    name_width = std::max(name_width, text_width(entry.name, lettering));
  }
  if (shown.empty()) return;

  const Frame above = svg.bounds();
  const auto width_for = [&](double name) { return sample_width + name_gap + name + column_gap; };
  // One long name takes a row of its own, and does not force all into one column.
  const double column_width = std::min(width_for(name_width), above.width() / 2);
  const std::size_t columns_needed = std::ceil(shown.size() * width_for(name_width) / column_width - 1e-6);
  const std::size_t columns = std::min<std::size_t>(above.width() / column_width, columns_needed);
  const double first_left = above.centre().x - (columns * column_width - column_gap) / 2;
  std::size_t row = 0, column = 0;
  for (const LegendEntry& entry : shown) {
    const std::size_t span = std::ceil(width_for(text_width(entry.name, lettering)) / column_width);
    if (column > 0 && column + span > columns) {
      ++row;
      column = 0;
    }
    const double left = first_left + column * column_width, y = above.bottom + 16 + row * row_height;
    column += span;
    if (entry.line) svg.line({left, y}, {left + sample_width, y}, entry.pen.line_paint());
    if (entry.marker) entry.pen.symbol(svg, {left + sample_width / 2, y});
    svg.text({left + sample_width + name_gap, y}, entry.name, lettering);
  }
}

}  // namespace anfe
