anfe_layer(curate
  SOURCES agreement.cpp apply.cpp average.cpp clean.cpp decisions.cpp doubt.cpp generate.cpp
    rejections.cpp review.cpp review_page.cpp selection.cpp split.cpp split_folder.cpp
  PUBLIC anfe_pipeline
  PRIVATE opencv_imgproc)
anfe_embed_text(anfe_curate review.css review.html review.js)
