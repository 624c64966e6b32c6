anfe_layer(report
  SOURCES chart.cpp figures.cpp merge.cpp page.cpp predictions.cpp summary_tables.cpp table.cpp weights_tables.cpp
          dataset_tables.cpp review_page.cpp
          comparison_tables.cpp learning_curve.cpp
  PUBLIC anfe_experiment
  PRIVATE anfe_curate opencv_imgproc)
anfe_embed_text(anfe_report page.css review.css review.html review.js)
