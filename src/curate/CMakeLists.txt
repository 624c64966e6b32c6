anfe_layer(curate
  SOURCES average.cpp
  PUBLIC anfe_pipeline
  PRIVATE opencv_imgproc)
