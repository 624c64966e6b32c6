include(CMakePackageConfigHelpers)

# Installs a header and all of ANFE's that it includes. The others are ANFE's own business.
function(install_header header)
  get_property(installed GLOBAL PROPERTY installed_headers)
  if(header IN_LIST installed)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY installed_headers ${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES include/${header} DESTINATION include/${folder})
  file(STRINGS include/${header} includes REGEX "^#include \"anfe/")
  foreach(line ${includes})
    string(REGEX MATCH "anfe/[^\"]+" included "${line}")
    install_header(${included})
  endforeach()
endfunction()

install_header(anfe/anfe.hpp)
install(DIRECTORY docs/ examples DESTINATION share/doc/anfe USE_SOURCE_PERMISSIONS)

install(TARGETS anfe EXPORT anfe)
install(EXPORT anfe NAMESPACE anfe:: FILE anfe-targets.cmake DESTINATION lib/cmake/anfe)
write_basic_package_version_file(anfe-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/anfe-config.cmake ${PROJECT_BINARY_DIR}/anfe-config-version.cmake DESTINATION lib/cmake/anfe)

# bash-completion looks a script up by the command's name.
get_target_property(commands commands MANUALLY_ADDED_DEPENDENCIES)
foreach(command ${commands})
  install(FILES tools/completions/anfe.bash DESTINATION share/bash-completion/completions RENAME ${command})
endforeach()
install(FILES tools/completions/_anfe DESTINATION share/zsh/site-functions)

# The environment lies in the checkout, which may be deleted after installing. This must come last, since it
# looks at all that was installed.
if(ANFE_BUNDLED_ENVIRONMENT)
  install(CODE "set(environment [[${ANFE_BUNDLED_ENVIRONMENT}]])")
  install(CODE "set(script [[${CMAKE_CURRENT_LIST_DIR}/bundle_environment.py]])")
  install(CODE [[
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
    set(copy "$ENV{DESTDIR}${prefix}/lib/anfe-environment")
    list(TRANSFORM CMAKE_INSTALL_MANIFEST_FILES PREPEND "$ENV{DESTDIR}" OUTPUT_VARIABLE installed)
    message(STATUS "Installing: ${copy}")
    execute_process(COMMAND ${environment}/bin/python ${script} ${environment} ${copy} ${installed}
                    COMMAND_ERROR_IS_FATAL ANY)
  ]])
endif()
