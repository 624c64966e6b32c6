# With CMAKE_UNITY_BUILD, a layer's sources are one translation unit, so that the templates they share are compiled once.
# These stay apart, since they have a file-local name that another source of the layer has too.
foreach(source
    dataset/manifest.cpp
    face/centerface.cpp face/haar.cpp face/neural_detector.cpp face/retinaface.cpp)
  cmake_path(GET source PARENT_PATH layer)
  set_source_files_properties(src/${source} DIRECTORY src/${layer} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endforeach()
