anfe_layer(face
  SOURCES align.cpp centerface.cpp detector.cpp eyes.cpp face.cpp finder.cpp haar.cpp hog.cpp landmarks.cpp
    neural_detector.cpp retinaface.cpp yunet.cpp
  PUBLIC anfe_model
  PRIVATE dlib::dlib opencv_imgproc)

anfe_module(cascade SOURCES cascade.cpp LIBRARIES anfe_base opencv_objdetect)
