pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
anfe_layer(dataset
  SOURCES age.cpp benchmarks.cpp celeba.cpp class_folder_names.cpp class_folders.cpp class_names.cpp
    column_choice.cpp copies.cpp dataset.cpp draw.cpp face_columns.cpp file_names.cpp folders.cpp folds.cpp
    given_face.cpp image_paths.cpp
    json_lines.cpp label.cpp label_files.cpp layouts.cpp listing_note.cpp manifest.cpp manifest_columns.cpp
    marks.cpp metadata.cpp persons.cpp stats.cpp stats_file.cpp unicode.cpp vector_index.cpp
  PUBLIC anfe_base
  PRIVATE PkgConfig::glib)
