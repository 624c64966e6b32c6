#pragma once

#include <string>

// The renderer lies in a module, because librsvg loads dozens of libraries.
namespace anfe {

extern "C" void anfe_render_pdf(const std::string& svg, std::string& pdf);

}  // namespace anfe
