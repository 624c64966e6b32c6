cmake_minimum_required(VERSION 3.28)
if(SKBUILD)
  include(cmake/Wheel.cmake)
endif()
project(anfe VERSION 0.1.0 LANGUAGES CXX)

option(ANFE_BUILD_TESTS "Build the tests" ON)
option(ANFE_BUILD_PYTHON "Build the Python module" ON)
option(ANFE_WITH_TORCH "Build the module that trains networks, with LibTorch" ON)
set(ANFE_BUNDLED_ENVIRONMENT "" CACHE PATH "A conda environment to install the needed parts of, so that the installation stands alone")
set(ANFE_DEV_ENVIRONMENT "" CACHE PATH "A conda environment that holds the test libraries")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)  # generated headers wait for no library
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)  # no limit

include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

# A layer links only layers that come before it.
set(layers base net dataset classify evaluate image weights inference face embed pipeline train curate model results experiment report scrape)
foreach(layer ${layers})
  add_subdirectory(src/${layer})
endforeach()
include(cmake/Unity.cmake)
include(cmake/Shipped.cmake)

if(ANFE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(NOT SKBUILD)
  add_subdirectory(tools)
  include(cmake/Install.cmake)
endif()

if(ANFE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
