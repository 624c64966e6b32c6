anfe_layer(dataset
  SOURCES age.cpp benchmarks.cpp class_folders.cpp dataset.cpp draw.cpp label.cpp manifest.cpp stats.cpp
  PUBLIC anfe_base)
