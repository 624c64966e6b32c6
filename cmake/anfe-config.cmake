# find_package(anfe) gives the target anfe::anfe.
include(CMakeFindDependencyMacro)

# An installation from a checkout has its libraries with it.
list(PREPEND CMAKE_PREFIX_PATH "${CMAKE_CURRENT_LIST_DIR}/../../anfe-environment")
find_dependency(Eigen3)
find_dependency(fmt)
find_dependency(OpenCV COMPONENTS core)
find_dependency(Threads)
list(POP_FRONT CMAKE_PREFIX_PATH)

include("${CMAKE_CURRENT_LIST_DIR}/anfe-targets.cmake")
