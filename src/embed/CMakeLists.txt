anfe_layer(embed
  SOURCES anfenet.cpp calibration_faces.cpp clip.cpp description.cpp descriptors.cpp dinov2.cpp dlib_resnet.cpp
    embedder.cpp hand_crafted.cpp int8_cache.cpp load_network.cpp masked_face.cpp neural_embedder.cpp positions.cpp
    resnet.cpp siglip.cpp transformer.cpp try_network.cpp vgg.cpp vit.cpp
  PUBLIC anfe_face
  PRIVATE opencv_imgproc)
