anfe_layer(report
  SOURCES audit_tables.cpp comparison_tables.cpp dataset_tables.cpp figure_folder.cpp learning_curve.cpp
    mcnemar_table.cpp merge.cpp page.cpp paper_tables.cpp pdf.cpp report.cpp study_tables.cpp summary_tables.cpp
    table.cpp weights_tables.cpp
    figures/accuracy.cpp figures/curves.cpp figures/heat_maps.cpp figures/what_it_sees.cpp
    chart/axis.cpp chart/estimates.cpp chart/geometry.cpp chart/heat_map.cpp chart/legend.cpp
    chart/line_chart.cpp chart/scatter_plot.cpp chart/style.cpp chart/svg.cpp
  PUBLIC anfe_curate anfe_results
  PRIVATE opencv_imgproc)
anfe_embed_text(anfe_report page.css)

# librsvg's pkg-config file would want the development files of X11, zlib and more, which nothing here needs.
find_path(rsvg_include librsvg/rsvg.h PATH_SUFFIXES librsvg-2.0 REQUIRED)
find_path(cairo_include cairo-pdf.h PATH_SUFFIXES cairo REQUIRED)
find_path(pixbuf_include gdk-pixbuf/gdk-pixbuf.h PATH_SUFFIXES gdk-pixbuf-2.0 REQUIRED)
foreach(name cairo gobject-2.0 rsvg-2)
  find_library(${name}_library ${name} REQUIRED)
endforeach()
pkg_check_modules(glib REQUIRED glib-2.0)
anfe_module(pdf SOURCES pdf_renderer.cpp LIBRARIES anfe_base ${cairo_library} ${gobject-2.0_library} ${rsvg-2_library})
target_include_directories(anfe_pdf SYSTEM PRIVATE ${rsvg_include} ${cairo_include} ${pixbuf_include} ${glib_INCLUDE_DIRS})
