# The build folder has the shape of an installation: bin/, lib/ and share/anfe/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib $ORIGIN/../lib/anfe-environment/lib)

# In a unity build, a local variable may have the name of a constant in another of the layer's files.
set(shadow_warning -Wshadow)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(shadow_warning -Wshadow=local)
endif()
add_compile_options(-Wall -Wextra -Wpedantic ${shadow_warning} -Wno-missing-field-initializers)
# GCC gives this one falsely inside Eigen.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
# A command loads only the libraries that it calls.
add_link_options(LINKER:--as-needed)

# The core library: every layer.
add_library(anfe INTERFACE)

# anfe_layer(NAME SOURCES file... [PUBLIC library...] [PRIVATE library...])
function(anfe_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(anfe_${name} SHARED ${layer_SOURCES})
  target_include_directories(anfe_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_compile_features(anfe_${name} PUBLIC cxx_std_20)
  target_link_libraries(anfe_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
  target_link_options(anfe_${name} PRIVATE LINKER:--no-undefined)
  target_link_libraries(anfe INTERFACE anfe_${name})
  install(TARGETS anfe_${name} EXPORT anfe LIBRARY DESTINATION lib)
endfunction()

# anfe_module(NAME SOURCES file... LIBRARIES library...) builds libanfe_NAME.so, which a layer opens on demand.
add_custom_target(modules)
function(anfe_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;LIBRARIES")
  add_library(anfe_${name} MODULE ${module_SOURCES})
  target_link_libraries(anfe_${name} PRIVATE ${module_LIBRARIES})
  target_link_options(anfe_${name} PRIVATE LINKER:--no-undefined)
  add_dependencies(modules anfe_${name})
  install(TARGETS anfe_${name} LIBRARY DESTINATION lib COMPONENT ${name})
endfunction()

# Lets a layer's sources include "FILE.inc", which is FILE as a C++ string literal.
function(anfe_embed_text target)
  foreach(name ${ARGN})
    file(READ ${name} text)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
