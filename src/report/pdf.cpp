#include "anfe/report/pdf.hpp"

#include "anfe/base/module.hpp"
#include "pdf_renderer.hpp"

namespace anfe {

std::string svg_to_pdf(const std::string& svg) {
  static auto* const render = module_function<decltype(anfe_render_pdf)>("libanfe_pdf.so", "anfe_render_pdf");
  std::string pdf;
  render(svg, pdf);
  return pdf;
}

}  // namespace anfe
