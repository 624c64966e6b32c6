find_library(png_library png REQUIRED)

anfe_layer(image
  SOURCES appearance.cpp decode.cpp image.cpp jpeg.cpp opencv_settings.cpp pixels.cpp png.cpp pyramid.cpp
  PUBLIC anfe_base opencv_core
  PRIVATE opencv_imgproc PkgConfig::libjpeg ${png_library} PkgConfig::libexif)

anfe_module(codecs SOURCES netpbm.cpp opencv_codecs.cpp other_formats.cpp
  LIBRARIES anfe_image opencv_imgcodecs opencv_imgproc PkgConfig::libheif)
