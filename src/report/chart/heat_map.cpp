#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "axis.hpp"

namespace anfe {
namespace {

constexpr Lettering name_lettering{.size = 12};
constexpr Lettering detail_lettering{.size = 10};

/// From pale yellow to dark blue. Every channel falls, so the order holds in grey too.
constexpr std::array<std::array<double, 3>, 5> shades = {
    {{252, 250, 215}, {170, 220, 195}, {80, 170, 190}, {30, 100, 165}, {12, 35, 95}}};

/// From this share of the scale on, white text has more contrast than black.
constexpr double white_text_from = 0.63;

std::string fill_at(double share) {
  const double place = std::clamp(share, 0.0, 1.0) * (shades.size() - 1);
  const std::size_t below = std::min<std::size_t>(place, shades.size() - 2);
  std::string colour;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const double level = std::lerp(shades[below][channel], shades[below + 1][channel], place - below);
    colour += fmt::format("{:02x}", std::lround(level));
  }
  return fmt::format(R"(fill="#{}")", colour);
}

void draw_hatching(Svg& svg, const Frame& box) {
  constexpr double spacing = 7;
  for (int i = 1; i * spacing < box.width() + box.height(); ++i) {
    const double x = box.left + i * spacing;
    for (const Polyline& piece : clip({{x, box.top}, {x - box.height(), box.bottom}}, box))
      svg.line(piece.front(), piece.back(), R"(stroke="#ccc" stroke-width=".8")");
  }
}

void draw_cell(Svg& svg, const Frame& box, const HeatCell& cell, const Axis& scale) {
  const double share = share_of(scale, cell.value);
  const bool coloured = !cell.marked && !std::isnan(cell.value) && !std::isnan(share);
  if (cell.marked) draw_hatching(svg, box);
  svg.rectangle(box, (coloured ? fill_at(share) : R"(fill="none")") + R"( stroke="#fff")");

  const char* colour = coloured && share >= white_text_from ? "#fff" : "#000";
  const auto [x, y] = box.centre();
  svg.text({x, cell.detail.empty() ? y : y - 6}, cell.text, {.colour = colour});
  svg.text({x, y + 7}, cell.detail, {.size = detail_lettering.size, .colour = colour});
}

double widest_column_name(const HeatMap& map) {
  double widest = 0;
  for (const std::string& name : map.columns) widest = std::max(widest, text_width(name, name_lettering) + 4);
  return widest;
}

/// The first cell. It holds any cell's text, and the columns' names too unless the map would be too wide.
Frame first_cell(const HeatMap& map) {
  constexpr double widest_map = 560, least_side_of_map = 130;
  double width = least_side_of_map / std::max<std::size_t>(map.columns.size(), 1);
  double height = std::max(20.0, least_side_of_map / std::max<std::size_t>(map.rows.size(), 2));
  for (const std::vector<HeatCell>& row : map.cells) {
    for (const HeatCell& cell : row) {
      width =
          std::max({width, 40.0, text_width(cell.text) + 8, text_width(cell.detail, detail_lettering) + 6});
      if (!cell.detail.empty()) height = std::max(height, 30.0);
    }
  }
  if (widest_column_name(map) * map.columns.size() <= widest_map)
    width = std::max(width, widest_column_name(map));
  return {0, 0, std::ceil(width), std::ceil(height)};
}

void draw_names(Svg& svg, const HeatMap& map, const Frame& grid, const Frame& cell) {
  for (std::size_t row = 0; row < map.rows.size(); ++row)
    svg.text({-7, cell.height() * (row + 0.5)}, map.rows[row], {Anchor::end, name_lettering.size});
  svg.text({svg.bounds().left - 5, grid.centre().y}, map.row_title, {.angle = 90});

  const Lettering lettering = widest_column_name(map) > cell.width()
                                  ? Lettering{Anchor::start, name_lettering.size, 35}
                                  : name_lettering;
  Svg header;
  for (std::size_t column = 0; column < map.columns.size(); ++column)
    header.text({cell.width() * (column + 0.5), -11}, map.columns[column], lettering);
  header.text({grid.centre().x, header.bounds().top - 11}, map.column_title);
  svg.place(header, {0, 0});
}

Svg colour_bar(const Axis& scale, double height) {
  constexpr int slices = 64;
  const Frame bar{0, 0, 12, height};
  Svg svg;
  // Each slice reaches the top and is covered by the next, which leaves no seams.
  for (int i = 0; i < slices; ++i)
    svg.rectangle({bar.left, bar.top, bar.right, height * (slices - i) / slices},
                  fill_at((i + 0.5) / slices));
  svg.rectangle(bar, frame_paint);
  for (const auto& [value, label] : ticks_of(scale)) {
    const double y = height * (1 - share_of(scale, value));
    svg.line({bar.right, y}, {bar.right + 3, y}, frame_paint);
    svg.text({bar.right + 6, y}, label, {Anchor::start, 11});
  }
  svg.text({svg.bounds().right + 5, bar.centre().y}, scale.title, {.angle = 90});
  return svg;
}

void draw_marked_note(Svg& svg, const std::string& note, double top) {
  const Frame sample{0, top, 22, top + 14};
  draw_hatching(svg, sample);
  svg.rectangle(sample, frame_paint);
  svg.text({sample.right + 6, sample.centre().y}, note, {Anchor::start, name_lettering.size});
}

}  // namespace

std::string draw(const HeatMap& map) {
  const Frame first = first_cell(map);
  const double width = first.width(), height = first.height();
  const Frame grid{0, 0, width * map.columns.size(), height * map.rows.size()};
  Svg svg;
  bool any_marked = false;
  for (std::size_t row = 0; row < map.rows.size(); ++row) {
    for (std::size_t column = 0; column < map.columns.size(); ++column) {
      const HeatCell& cell = map.cells.at(row).at(column);
      draw_cell(svg, {width * column, height * row, width * (column + 1), height * (row + 1)}, cell,
                map.scale);
      any_marked |= cell.marked;
    }
  }
  svg.rectangle(grid, frame_paint);
  draw_names(svg, map, grid, first);
  if (!map.scale.title.empty())
    svg.place(colour_bar(map.scale, std::clamp(grid.height(), 110.0, 260.0)), {grid.right + 14, 0});
  if (any_marked && !map.marked_note.empty()) draw_marked_note(svg, map.marked_note, svg.bounds().bottom + 8);
  return svg.document();
}

std::string draw_confusion(const Confusion& confusion) {
  HeatMap map{.row_title = "true", .column_title = "predicted"};
  for (const Label truth : both_labels) {
    map.rows.emplace_back(to_string(truth));
    std::vector<HeatCell>& cells = map.cells.emplace_back();
    const std::size_t total = confusion.right[truth] + confusion.wrong[truth];
    for (const Label predicted : both_labels) {
      const std::size_t count = predicted == truth ? confusion.right[truth] : confusion.wrong[truth];
      const double share = 1.0 * count / std::max<std::size_t>(total, 1);
      cells.push_back({share, std::to_string(count), fmt::format("{:.1f}%", 100 * share)});
    }
  }
  map.columns = map.rows;
  return draw(map);
}

}  // namespace anfe
