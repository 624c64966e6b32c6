find_package(GTest CONFIG REQUIRED HINTS ${ANFE_DEV_ENVIRONMENT})
find_package(httplib CONFIG REQUIRED HINTS ${ANFE_DEV_ENVIRONMENT})
# Where both environments have a library, the tests must load the one that ANFE was built with.
if(ANFE_DEV_ENVIRONMENT)
  set(environments ${CMAKE_PREFIX_PATH} ${ANFE_DEV_ENVIRONMENT})
  list(TRANSFORM environments APPEND /lib OUTPUT_VARIABLE CMAKE_BUILD_RPATH)
  list(APPEND CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES ${ANFE_DEV_ENVIRONMENT}/lib)  # CMake then leaves that order alone
endif()
set(CMAKE_UNITY_BUILD OFF)

add_library(anfe_test_support STATIC support/browser.cpp support/commands.cpp support/faces.cpp)
target_include_directories(anfe_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(anfe_test_support PRIVATE
  ANFE_BIN_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" ANFE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(anfe_test_support PUBLIC anfe_base GTest::gmock GTest::gtest)
# Optimising tests costs more time than it saves.
target_compile_options(anfe_test_support PUBLIC -O0)

include(GoogleTest)

# anfe_tests(LAYER [LIBRARY...]) builds every file in the layer's folder into one program.
function(anfe_tests layer)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(test_${layer} ${sources})
  set_target_properties(test_${layer} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${layer} PRIVATE anfe_test_support GTest::gtest_main ${ARGN})
  add_dependencies(test_${layer} commands)
  gtest_discover_tests(test_${layer} TEST_PREFIX ${layer}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 900)
endfunction()

add_library(anfe_test_wiki STATIC support/wiki.cpp)
target_link_libraries(anfe_test_wiki PUBLIC anfe_test_support anfe_dataset PRIVATE httplib::httplib)

anfe_tests(base)
anfe_tests(net anfe_net anfe_test_wiki)
anfe_tests(dataset anfe_dataset)
anfe_tests(classify anfe_classify)
anfe_tests(evaluate anfe_evaluate)
anfe_tests(image anfe_image opencv_imgcodecs opencv_imgproc PkgConfig::libjpeg PkgConfig::libheif)
anfe_tests(weights anfe_inference anfe_net httplib::httplib BZip2::BZip2)
anfe_tests(face anfe_face opencv_imgproc dlib::dlib)
anfe_tests(embed anfe_pipeline opencv_imgproc)
anfe_tests(pipeline anfe_pipeline)
anfe_tests(train anfe_train anfe_inference)
anfe_tests(curate anfe_curate anfe_test_wiki opencv_imgproc opencv_imgcodecs)
anfe_tests(model anfe_model)
anfe_tests(results anfe_results)
anfe_tests(experiment anfe_experiment)
anfe_tests(report anfe_report)
anfe_tests(scrape anfe_scrape anfe_test_wiki)
anfe_tests(tools)

if(ANFE_BUILD_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  # pytest is pure Python, and so runs from another environment's packages.
  if(ANFE_DEV_ENVIRONMENT)
    file(GLOB pytest_folders ${ANFE_DEV_ENVIRONMENT}/lib/python3.??/site-packages)
  endif()
  string(JOIN : python_path ${PROJECT_BINARY_DIR}/python ${Python_SITELIB} ${pytest_folders})
  add_test(NAME python.module COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python.module PROPERTIES ENVIRONMENT_MODIFICATION
    "PYTHONPATH=set:${python_path};PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()

# Compiled here so that they stay in step with the library; scripts/fuzz and scripts/check-install run them.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(compiled_only OBJECT ${fuzz_targets} ${PROJECT_SOURCE_DIR}/examples/library/count_faces.cpp)
target_link_libraries(compiled_only PRIVATE anfe)
target_compile_options(compiled_only PRIVATE -O0)
