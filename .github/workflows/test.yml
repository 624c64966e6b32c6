name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # The demo comes first, to show that it needs none of the developers' tools.
      - run: scripts/demo
        shell: bash -el {0}
      # Tests that need the public datasets or a folder of weights say that they are skipped.
      - run: scripts/test
        shell: bash -el {0}
      - run: scripts/lint
        shell: bash -el {0}
