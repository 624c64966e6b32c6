anfe_layer(curate
  SOURCES agreement.cpp apply.cpp average.cpp clean.cpp decisions.cpp doubt.cpp duplicates.cpp image_hash.cpp
          review.cpp selection.cpp split.cpp split_folder.cpp generate.cpp
  PUBLIC anfe_pipeline
  PRIVATE opencv_imgproc)
