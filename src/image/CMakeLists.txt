anfe_layer(image
  SOURCES decode.cpp heif.cpp image.cpp jpeg.cpp
  PUBLIC anfe_base opencv_core
  PRIVATE opencv_imgproc opencv_imgcodecs PkgConfig::libjpeg PkgConfig::libexif PkgConfig::libheif)
