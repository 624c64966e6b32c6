# For `pip install .`: the compiler and the libraries are those of pip's own environment, even if that is not active.
execute_process(COMMAND ${Python_EXECUTABLE} -c "import sys; print(sys.base_prefix)"
  OUTPUT_VARIABLE environment OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
list(PREPEND CMAKE_PREFIX_PATH ${environment})
set(ENV{PATH} "${environment}/bin:$ENV{PATH}")
find_program(CMAKE_CXX_COMPILER c++ HINTS ${environment}/bin)
find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache HINTS ${environment}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
