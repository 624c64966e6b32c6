# rattler-build build --recipe packaging/recipe.yaml --channel conda-forge
context:
  configure: cmake -S . -B package-build -G Ninja ${CMAKE_ARGS} -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DCMAKE_UNITY_BUILD=ON -DANFE_BUILD_TESTS=OFF

recipe:
  name: anfe
  version: 0.1.0

source:
  path: ..

outputs:
  - package:
      name: anfe
    build:
      script:
        - ${{ configure }} -DANFE_WITH_TORCH=OFF -DPython_EXECUTABLE=${PYTHON}
        - cmake --build package-build --parallel ${CPU_COUNT} --target install
    requirements:
      build:
        - gxx_linux-64 >=14,<16
        - sysroot_linux-64 >=2.28
        - cmake >=3.28
        - ninja
        - pkg-config
      host:
        - libopencv 4.13.* headless*
        - onnxruntime-cpp 1.24.* *cpu*
        - libopenvino >=2026,<2026.5
        - libtorch 2.* cpu_mkl*  # only so that the other libraries have versions that suit anfe-torch
        - dlib-cpp >=20,<21
        - eigen >=3.4,<6
        - libblas * *mkl
        - mkl
        - mkl-include
        - libprotobuf
        - libabseil
        - libjpeg-turbo >=3,<4
        - libpng >=1.6.40
        - libheif >=1.19,<2
        - libexif
        - librsvg >=2.58,<3
        - cairo >=1.18,<2
        - glib
        - gdk-pixbuf
        - libcurl >=8,<9
        - libgumbo
        - libsqlite >=3.45
        - openssl >=3,<4
        - bzip2
        - nlohmann_json >=3.12,<4
        - cli11 >=2.6,<3
        - fmt >=11
        - python 3.11.*
        - nanobind >=2.9,<3
      ignore_run_exports:
        from_package:
          - libtorch
      run:
        - numpy
        - libopencv 4.13.* headless*
        - libopenvino-intel-cpu-plugin
        - libopenvino-onnx-frontend
        # Linking records the name of the BLAS library itself, so the same one must be there at run time.
        - libblas * *mkl
        - ${{ pin_compatible("mkl") }}
    tests:
      - script:
          - anfe-models list
          - python -c "import anfe"
          - anfe-dataset stats ${PREFIX}/share/anfe/sample

  - package:
      name: anfe-torch
    build:
      script:
        - ${{ configure }} -DANFE_BUILD_PYTHON=OFF
        - cmake --build package-build --parallel ${CPU_COUNT} --target anfe_torch
        - cmake --install package-build --component torch
    requirements:
      build:
        - gxx_linux-64 >=14,<16
        - sysroot_linux-64 >=2.28
        - cmake >=3.28
        - ninja
        - pkg-config
      host:
        - ${{ pin_subpackage("anfe", exact=True) }}
        - libtorch 2.* cpu_mkl*
        # The headers that do not come with anfe's libraries
        - cli11 >=2.6,<3
        - eigen >=3.4,<6
        - glib
        - mkl-include
        - nlohmann_json >=3.12,<4
      run:
        - ${{ pin_subpackage("anfe", exact=True) }}
        - libtorch 2.* cpu_mkl*  # a solver would otherwise take the far larger CUDA build
    tests:
      - script:
          - anfe-train ${PREFIX}/share/anfe/sample/train --network cnn --epochs 1 --detector none --no-cache -o model.json
    about:
      summary: Lets ANFE train networks, with LibTorch

about:
  summary: Gender classification from faces by Average Neural Face Embeddings, for research
  license: MIT AND LicenseRef-non-commercial-research  # the second for the weights in models/
  license_file: LICENSE
