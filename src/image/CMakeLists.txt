anfe_layer(image
  SOURCES decode.cpp image.cpp jpeg.cpp
  PUBLIC anfe_base opencv_core
  PRIVATE opencv_imgproc PkgConfig::libjpeg PkgConfig::libexif)

anfe_module(codecs SOURCES other_formats.cpp LIBRARIES anfe_image opencv_imgcodecs opencv_imgproc PkgConfig::libheif)
