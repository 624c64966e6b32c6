#include "pdf_renderer.hpp"

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>

#include <memory>

#include "anfe/base/error.hpp"

namespace anfe {
namespace {

constexpr double points_per_pixel = 0.75;

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned size) {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
  return CAIRO_STATUS_SUCCESS;
}

}  // namespace

void anfe_render_pdf(const std::string& svg, std::string& pdf) {
  const Owned<RsvgHandle> picture(
      rsvg_handle_new_from_data(reinterpret_cast<const unsigned char*>(svg.data()), svg.size(), nullptr),
      [](RsvgHandle* handle) { g_object_unref(handle); });
  double width = 0, height = 0;
  if (!picture || !rsvg_handle_get_intrinsic_size_in_pixels(picture.get(), &width, &height))
    throw Error("cannot make a PDF: the figure is not an SVG document with a size");

  const RsvgRectangle page{0, 0, width * points_per_pixel, height * points_per_pixel};
  const Owned<cairo_surface_t> surface(
      cairo_pdf_surface_create_for_stream(append_to_string, &pdf, page.width, page.height),
      cairo_surface_destroy);
  // pdfLaTeX warns of figures that are newer than the version that it writes.
  cairo_pdf_surface_restrict_to_version(surface.get(), CAIRO_PDF_VERSION_1_4);
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");

  const Owned<cairo_t> canvas(cairo_create(surface.get()), cairo_destroy);
  if (!rsvg_handle_render_document(picture.get(), canvas.get(), &page, nullptr))
    throw Error("cannot make a PDF: the figure cannot be drawn");
  cairo_surface_finish(surface.get());
  if (const cairo_status_t status = cairo_surface_status(surface.get()); status != CAIRO_STATUS_SUCCESS)
    throw Error("cannot make a PDF: {}", cairo_status_to_string(status));
}

}  // namespace anfe
