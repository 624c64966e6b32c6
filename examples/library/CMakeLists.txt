cmake_minimum_required(VERSION 3.25)
project(count_faces LANGUAGES CXX)

find_package(anfe REQUIRED)
add_executable(count_faces count_faces.cpp)
target_link_libraries(count_faces PRIVATE anfe::anfe)
