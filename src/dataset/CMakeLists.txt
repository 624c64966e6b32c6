anfe_layer(dataset
  SOURCES benchmarks.cpp class_folders.cpp dataset.cpp draw.cpp label.cpp manifest.cpp
  PUBLIC anfe_base)
