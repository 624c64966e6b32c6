# find_package(anfe) gives the target anfe::anfe.
include(CMakeFindDependencyMacro)

# An installation from a checkout has its libraries with it.
get_filename_component(anfe_environment "${CMAKE_CURRENT_LIST_DIR}/../../anfe-environment" ABSOLUTE)
list(PREPEND CMAKE_PREFIX_PATH "${anfe_environment}")
find_dependency(Eigen3)
find_dependency(fmt)
find_dependency(Threads)
list(POP_FRONT CMAKE_PREFIX_PATH)

if(NOT EXISTS "${anfe_environment}")
  find_dependency(OpenCV COMPONENTS core)
elseif(NOT TARGET opencv_core)
  # It has only a part of OpenCV, which OpenCV's own CMake package would refuse.
  foreach(anfe_module opencv_core opencv_imgcodecs opencv_imgproc)
    add_library(${anfe_module} SHARED IMPORTED)
    set_target_properties(${anfe_module} PROPERTIES
      IMPORTED_LOCATION "${anfe_environment}/lib/lib${anfe_module}.so"
      INTERFACE_INCLUDE_DIRECTORIES "${anfe_environment}/include/opencv4")
  endforeach()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/anfe-targets.cmake")

# The C++ runtime that comes with ANFE may be newer than the compiler's own.
if(EXISTS "${anfe_environment}")
  target_link_directories(anfe::anfe INTERFACE "${anfe_environment}/lib")
endif()
