name: anfe-comparison
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - py-opencv=*=headless*
  - pytorch-cpu
  - safetensors
  - scikit-image
  - scikit-learn
  - scipy
