anfe_layer(embed
  SOURCES description.cpp dinov2.cpp dlib_resnet.cpp embedder.cpp neural_embedder.cpp
  PUBLIC anfe_face
  PRIVATE opencv_imgproc)
