anfe_layer(classify
  SOURCES classifier.cpp examples.cpp logistic.cpp mean.cpp whitened.cpp
  PUBLIC anfe_dataset Eigen3::Eigen)
