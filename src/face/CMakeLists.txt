anfe_layer(face
  SOURCES align.cpp centerface.cpp close_ups.cpp detector.cpp eyes.cpp face.cpp face_check.cpp face_network.cpp
    finder.cpp haar.cpp hog.cpp landmarks.cpp neural_detector.cpp placement.cpp retinaface.cpp tiles.cpp yunet.cpp
    degrade.cpp given.cpp hog_features.cpp hog_pyramid.cpp hog_scan.cpp pose.cpp
  PUBLIC anfe_inference
  PRIVATE dlib::dlib opencv_imgproc)
# Their loops get vector instructions only with these options.
set_source_files_properties(hog_features.cpp hog_pyramid.cpp hog_scan.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-fno-math-errno;-fno-trapping-math")

anfe_module(cascade SOURCES cascade.cpp LIBRARIES anfe_base opencv_objdetect)
