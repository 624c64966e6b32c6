find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS inputs.cpp keywords.cpp module.cpp outputs.cpp)
target_link_libraries(_core PRIVATE anfe_experiment opencv_imgproc)
add_dependencies(_core modules)
target_compile_options(nanobind-static PRIVATE -w)

# The build folder holds the package too, for PYTHONPATH=build/python.
set(package_files __init__.py _core.pyi _records.py py.typed)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/anfe)
foreach(name ${package_files})
  configure_file(anfe/${name} anfe/${name} COPYONLY)
endforeach()

# A wheel has ANFE's libraries inside the package; an installation has the package below them.
if(SKBUILD)
  set(package .)
  set(libraries $ORIGIN/lib)
else()
  set(package lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages/anfe)
  set(libraries $ORIGIN/../../..)
endif()
set_target_properties(_core PROPERTIES INSTALL_RPATH "${libraries};${libraries}/anfe-environment/lib")
list(TRANSFORM package_files PREPEND anfe/)
install(TARGETS _core LIBRARY DESTINATION ${package})
install(FILES ${package_files} DESTINATION ${package})
