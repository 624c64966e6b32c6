anfe_layer(face
  SOURCES align.cpp centerface.cpp close_ups.cpp detector.cpp eyes.cpp face.cpp face_check.cpp face_network.cpp
    finder.cpp haar.cpp hog.cpp landmarks.cpp neural_detector.cpp placement.cpp retinaface.cpp tiles.cpp yunet.cpp
    degrade.cpp pose.cpp
  PUBLIC anfe_inference
  PRIVATE dlib::dlib opencv_imgproc)

anfe_module(cascade SOURCES cascade.cpp LIBRARIES anfe_base opencv_objdetect)
