#include "svg.hpp"

#include <fmt/format.h>

#include <numbers>

#include "anfe/base/text.hpp"

namespace anfe {
namespace {

/// In units of the font's size. The first byte of a UTF-8 character stands for all of it.
double letter_width(char letter) {
  const auto is_among = [&](std::string_view letters) { return letters.find(letter) != letters.npos; };
  const auto byte = static_cast<unsigned char>(letter);
  if (byte >= 0xe0) return 1;
  if (byte >= 0xc0) return 0.8;
  if (byte >= 0x80) return 0;
  if (is_among(" ijlI.,:;'|/\\")) return 0.33;
  if (is_among("frt()[]-!")) return 0.41;
  if (is_among("mMW%@")) return 1;
  if (is_among("w+<=>#&^~")) return 0.84;
  return letter >= 'A' && letter <= 'Z' ? 0.78 : 0.64;
}

}  // namespace

double text_width(std::string_view words, const Lettering& lettering) {
  double width = 0;
  for (const char letter : printable(words)) width += letter_width(letter);
  return width * lettering.size * (lettering.bold ? 1.15 : 1);
}

void Svg::reach(Position position, double radius) {
  bounds_.include({position.x - radius, position.y - radius, position.x + radius, position.y + radius});
}

void Svg::line(Position from, Position to, std::string_view paint) {
  body_ += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" {}/>)", from.x, from.y, to.x, to.y, paint);
  reach(from);
  reach(to);
}

void Svg::polyline(const Polyline& line, std::string_view paint) {
  std::string points;
  for (const Position position : line) {
    points += fmt::format("{:.1f},{:.1f} ", position.x, position.y);
    reach(position);
  }
  body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke-linejoin="round" {}/>)", points, paint);
}

void Svg::rectangle(const Frame& frame, std::string_view paint) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)", frame.left,
                       frame.top, frame.width(), frame.height(), paint);
  bounds_.include(frame);
}

void Svg::shape(Position centre, double radius, std::string_view outline, std::string_view paint) {
  body_ += fmt::format(R"(<path d="M{:.1f} {:.1f}{}" {}/>)", centre.x, centre.y, outline, paint);
  reach(centre, radius);
}

void Svg::text(Position at, std::string_view words, const Lettering& lettering) {
  if (words.empty()) return;
  constexpr const char* anchor_names[] = {"start", "middle", "end"};
  constexpr double share_before_anchor[] = {0, 0.5, 1};
  const auto anchor = static_cast<std::size_t>(lettering.anchor);

  std::string attributes = fmt::format(R"(text-anchor="{}" font-size="{}" fill="{}")", anchor_names[anchor],
                                       lettering.size, lettering.colour);
  if (lettering.bold) attributes += R"( font-weight="bold")";
  if (lettering.angle != 0)
    attributes += fmt::format(R"svg( transform="rotate({} {:.1f} {:.1f})")svg", -lettering.angle, at.x, at.y);
  const double baseline = at.y + 0.34 * lettering.size;
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", at.x, baseline, attributes,
                       escape_html(words));

  const double width = text_width(words, lettering), radians = lettering.angle * std::numbers::pi / 180;
  const double start = -share_before_anchor[anchor] * width;
  for (const double way : {start, start + width})
    reach({at.x + way * std::cos(radians), at.y - way * std::sin(radians)}, 0.6 * lettering.size);
}

void Svg::picture(Position corner, double side, std::string_view url) {
  reach(corner);
  reach({corner.x + side, corner.y + side});
  body_ += fmt::format(R"(<image x="{0:.1f}" y="{1:.1f}" width="{2:.1f}" height="{2:.1f}" href="{3}"/>)",
                       corner.x, corner.y, side, url);
}

void Svg::place(const Svg& other, Position origin) {
  body_ +=
      fmt::format(R"svg(<g transform="translate({:.1f} {:.1f})">{}</g>)svg", origin.x, origin.y, other.body_);
  reach({origin.x + other.bounds_.left, origin.y + other.bounds_.top});
  reach({origin.x + other.bounds_.right, origin.y + other.bounds_.bottom});
}

std::string Svg::document() const {
  constexpr double margin = 3;
  const double left = std::floor(bounds_.left - margin), top = std::floor(bounds_.top - margin);
  const double width = std::ceil(bounds_.right + margin - left);
  const double height = std::ceil(bounds_.bottom + margin - top);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{0} {1} {2} {3}" width="{2}" height="{3}" )"
      R"(font-family="Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif">)"
      R"(<rect x="{0}" y="{1}" width="{2}" height="{3}" fill="#fff"/>{4}</svg>)",
      left, top, width, height, body_);
}

}  // namespace anfe
