# The developers' tools. ANFE is built and run without them.
name: anfe-dev
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tests
  - gtest >=1.15
  - cpp-httplib
  - pytest
  # Lint
  - clang-tools=22.*
  - clang-22  # the headers that clang-tidy needs, and libFuzzer
  - shellcheck
  - ruff=0.16.*
  - mypy >=1.20,<3
  - python=3.11.*  # as in environment.yml, for mypy and pytest
