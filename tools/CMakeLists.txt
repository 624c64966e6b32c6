# What the commands share. CLI11 is compiled once, here.
add_library(anfe_cli SHARED cli/cli11.cpp cli/command.cpp cli/list_values.cpp)
target_include_directories(anfe_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(anfe_cli PUBLIC CLI11_COMPILE)
target_link_libraries(anfe_cli PUBLIC anfe_base CLI11::CLI11 PRIVATE anfe_image)
install(TARGETS anfe_cli LIBRARY DESTINATION lib)

add_custom_target(commands)

# anfe_command(NAME SOURCES file... [LIBRARIES library...]) builds anfe-NAME.
function(anfe_command name)
  cmake_parse_arguments(PARSE_ARGV 1 command "" "" "SOURCES;LIBRARIES")
  add_executable(anfe-${name} ${command_SOURCES})
  target_link_libraries(anfe-${name} PRIVATE anfe_cli ${command_LIBRARIES})
  add_dependencies(anfe-${name} modules)
  add_dependencies(commands anfe-${name})
  install(TARGETS anfe-${name} RUNTIME DESTINATION bin)
endfunction()

add_library(anfe_face_options STATIC cli/face_options.cpp cli/prediction_output.cpp cli/results_output.cpp)
target_link_libraries(anfe_face_options PUBLIC anfe_cli anfe_experiment anfe_report)

anfe_command(build SOURCES build.cpp LIBRARIES anfe_face_options)
anfe_command(compare SOURCES compare.cpp LIBRARIES anfe_face_options)
anfe_command(dataset SOURCES dataset.cpp LIBRARIES anfe_face_options)
anfe_command(embed SOURCES embed.cpp LIBRARIES anfe_face_options)
anfe_command(eval SOURCES eval.cpp LIBRARIES anfe_face_options)
anfe_command(models SOURCES models.cpp LIBRARIES anfe_face_options)
anfe_command(predict SOURCES predict.cpp LIBRARIES anfe_face_options)
anfe_command(report SOURCES report.cpp LIBRARIES anfe_face_options)
anfe_command(scrape SOURCES scrape.cpp LIBRARIES anfe_scrape)
anfe_command(train SOURCES train.cpp LIBRARIES anfe_face_options)
