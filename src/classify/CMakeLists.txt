find_library(mkl_rt_library mkl_rt REQUIRED)

anfe_layer(classify
  SOURCES arrays.cpp blas.cpp classifier.cpp examples.cpp json_forms.cpp kernel_cache.cpp logistic.cpp mean.cpp
    parameters.cpp preparation.cpp svm.cpp svm_solver.cpp whitened.cpp
  PUBLIC anfe_dataset Eigen3::Eigen
  PRIVATE ${mkl_rt_library})
