#pragma once

#include <string>
#include <string_view>

#include "geometry.hpp"

namespace anfe {

inline constexpr const char* text_colour = "#222";

enum class Anchor { start, middle, end };

struct Lettering {
  Anchor anchor = Anchor::middle;
  double size = 13;
  double angle = 0;  ///< anticlockwise, in degrees
  bool bold = false;
  std::string_view colour = text_colour;
};

/// A generous estimate, for the font is chosen only when the picture is shown. It follows DejaVu Sans, the
/// widest of those that are asked for.
double text_width(std::string_view words, const Lettering& lettering = {});

/// A drawing that knows how far it reaches, so that nothing is cut off. It always holds the origin.
/// `paint` is a list of SVG attributes.
class Svg {
 public:
  void line(Position from, Position to, std::string_view paint);
  void polyline(const Polyline& line, std::string_view paint);
  void rectangle(const Frame& frame, std::string_view paint);

  /// A path that starts at `centre` and goes on with `outline`, in relative steps, within `radius`.
  void shape(Position centre, double radius, std::string_view outline, std::string_view paint);

  /// A square picture from a `data:` URL, with its upper left corner at `corner`.
  void picture(Position corner, double side, std::string_view url);

  /// `at` is half way up the letters.
  void text(Position at, std::string_view words, const Lettering& lettering = {});

  /// Adds another drawing, with its origin at `origin`.
  void place(const Svg& other, Position origin);

  Frame bounds() const { return bounds_; }

  std::string document() const;

 private:
  void reach(Position position, double radius = 0);

  std::string body_;
  Frame bounds_{};
};

}  // namespace anfe
