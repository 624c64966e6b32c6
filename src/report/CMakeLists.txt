anfe_layer(report
  SOURCES annotated_copies.cpp comparison_tables.cpp dataset_tables.cpp figures.cpp
    learning_curve.cpp mcnemar_table.cpp merge.cpp page.cpp predictions.cpp review_page.cpp
    summary_tables.cpp table.cpp weights_tables.cpp
    chart/axis.cpp chart/estimates.cpp chart/geometry.cpp chart/heat_map.cpp chart/legend.cpp
    chart/line_chart.cpp chart/scatter_plot.cpp chart/style.cpp chart/svg.cpp pdf.cpp
  PUBLIC anfe_curate anfe_experiment
  PRIVATE opencv_imgproc)
anfe_embed_text(anfe_report page.css review.css review.html review.js)

anfe_module(pdf SOURCES pdf_renderer.cpp
  LIBRARIES anfe_base ${CAIRO_LIBRARY} ${GOBJECT_LIBRARY} ${RSVG_LIBRARY})
