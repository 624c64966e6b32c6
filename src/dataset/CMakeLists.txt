anfe_layer(dataset
  SOURCES age.cpp benchmarks.cpp class_folders.cpp copies.cpp dataset.cpp draw.cpp file_names.cpp
    folder_names.cpp folds.cpp image_paths.cpp label.cpp listing_note.cpp manifest.cpp marks.cpp persons.cpp
    stats.cpp stats_file.cpp
  PUBLIC anfe_base)
