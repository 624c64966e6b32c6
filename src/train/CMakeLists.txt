anfe_layer(train
  SOURCES anfenet_start.cpp anfenet_training.cpp augment.cpp checkpoint.cpp dense.cpp face_store.cpp
    libtorch.cpp pictures.cpp trained.cpp training.cpp training_faces.cpp
  PUBLIC anfe_classify anfe_pipeline
  PRIVATE opencv_imgproc)

if(NOT ANFE_WITH_TORCH)
  file(REMOVE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libanfe_torch.so)  # an earlier build's
  return()
endif()

# LibTorch's own CMake files would want the CUDA toolkit. Its library `torch` has no symbols, but loads the
# CUDA back end where there is one.
find_path(torch_include torch/optim/adam.h PATH_SUFFIXES torch/csrc/api/include REQUIRED)
foreach(name torch torch_cpu c10)
  find_library(${name}_library ${name} REQUIRED)
endforeach()
anfe_module(torch SOURCES torch_anfenet.cpp torch_trainer.cpp
  LIBRARIES anfe_embed -Wl,--no-as-needed ${torch_library} -Wl,--as-needed ${torch_cpu_library} ${c10_library})
target_include_directories(anfe_torch SYSTEM PRIVATE ${torch_include})
