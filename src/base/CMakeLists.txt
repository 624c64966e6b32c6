anfe_layer(base
  SOURCES allocation.cpp console.cpp csv.cpp database.cpp descriptors.cpp digest.cpp error.cpp fields.cpp file.cpp 
    file_kind.cpp interrupt.cpp json.cpp json_fields.cpp json_list.cpp
    locations.cpp module.cpp notes.cpp output_files.cpp parallel.cpp progress.cpp resumable_file.cpp
    scratch_file.cpp streams.cpp text.cpp walk.cpp
  PUBLIC fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads
  PRIVATE OpenSSL::Crypto PkgConfig::sqlite3 ${CMAKE_DL_LIBS})
target_compile_definitions(anfe_base PUBLIC ANFE_VERSION="${PROJECT_VERSION}")
