anfe_layer(report
  SOURCES annotated_copies.cpp chart.cpp comparison_tables.cpp dataset_tables.cpp figures.cpp
    learning_curve.cpp mcnemar_table.cpp merge.cpp page.cpp predictions.cpp review_page.cpp
    summary_tables.cpp table.cpp weights_tables.cpp
  PUBLIC anfe_curate anfe_experiment
  PRIVATE opencv_imgproc)
anfe_embed_text(anfe_report page.css review.css review.html review.js)
