anfe_layer(dataset
  SOURCES age.cpp benchmarks.cpp class_folders.cpp dataset.cpp draw.cpp folds.cpp image_paths.cpp label.cpp
    manifest.cpp stats.cpp
  PUBLIC anfe_base)
