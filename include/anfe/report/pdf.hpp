#pragma once

#include <string>

namespace anfe {

/// A PDF of one page, as large as the picture, with vector graphics and embedded fonts. It has no date, so
/// the same SVG gives the same bytes wherever the fonts and libraries are the same. Throws `Error` on bad
/// SVG.
std::string svg_to_pdf(const std::string& svg);

}  // namespace anfe
