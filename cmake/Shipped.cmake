# share/anfe holds the content of models/, and the sample.
install(DIRECTORY models/ data/sample DESTINATION share/anfe)

# The build folder has links in their place. Earlier builds made the whole folder one link, into the source tree.
set(shipped_folder ${PROJECT_BINARY_DIR}/share/anfe)
if(IS_SYMLINK ${shipped_folder})
  file(REMOVE ${shipped_folder})
endif()
file(MAKE_DIRECTORY ${shipped_folder})
file(GLOB shipped CONFIGURE_DEPENDS models/*)
foreach(path ${shipped} ${PROJECT_SOURCE_DIR}/data/sample)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${shipped_folder}/${name} SYMBOLIC)
endforeach()
