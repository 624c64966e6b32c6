anfe_layer(face
  SOURCES align.cpp centerface.cpp detector.cpp face.cpp finder.cpp hog.cpp landmarks.cpp neural_detector.cpp
          retinaface.cpp yunet.cpp
  PUBLIC anfe_model
  PRIVATE dlib::dlib opencv_imgproc)
