# What ANFE is built with. The tests and the linters are in environment-dev.yml.
name: anfe
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - cxx-compiler >=2,<3
  - cmake >=3.28
  - ninja
  - pkg-config
  - ccache
  # Libraries
  - libopencv=4.13.*=headless*
  - onnxruntime-cpp=1.24.*=*cpu*
  - libopenvino-intel-cpu-plugin >=2026,<2026.5  # the releases that src/inference/openvino.cpp accepts
  - libopenvino-onnx-frontend >=2026,<2026.5
  - libtorch=2.*=cpu_mkl*
  - dlib-cpp >=20,<21
  - eigen >=3.4,<6
  - libblas=*=*mkl  # another BLAS gives other last digits
  - mkl-include
  - libprotobuf
  - libjpeg-turbo >=3,<4
  - libpng >=1.6.40
  - libheif >=1.19,<2
  - libexif
  - librsvg >=2.58,<3
  - cairo >=1.18,<2
  - glib
  - libcurl >=8,<9
  - libgumbo
  - libsqlite >=3.45
  - openssl >=3,<4
  - bzip2
  - nlohmann_json >=3.12,<4
  - cli11 >=2.6,<3
  - fmt >=11
  # The Python module
  - python=3.11.*  # the version of OpenCV's `cv2`, which the tests import
  - pip
  - nanobind >=2.9,<3
  - numpy
  - pandas  # for examples/notebook.py
