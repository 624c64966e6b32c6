anfe_layer(curate
  SOURCES agreement.cpp apply.cpp average.cpp clean.cpp decisions.cpp doubt.cpp generate.cpp
    marks.cpp review.cpp selection.cpp split.cpp split_folder.cpp
  PUBLIC anfe_pipeline
  PRIVATE opencv_imgproc)
