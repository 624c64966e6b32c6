anfe_layer(evaluate SOURCES curves.cpp gap.cpp metrics.cpp significance.cpp PUBLIC anfe_dataset PRIVATE Eigen3::Eigen)
