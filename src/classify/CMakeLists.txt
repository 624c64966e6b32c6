foreach(name svm mkl_rt)
  find_library(${name}_library ${name} REQUIRED)
endforeach()

anfe_layer(classify
  SOURCES arrays.cpp blas.cpp classifier.cpp examples.cpp json_forms.cpp logistic.cpp mean.cpp parameters.cpp
    preparation.cpp svm.cpp svm_solver.cpp whitened.cpp
  PUBLIC anfe_dataset Eigen3::Eigen
  PRIVATE ${svm_library} ${mkl_rt_library})
