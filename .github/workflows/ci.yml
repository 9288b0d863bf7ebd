name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        stage: [readme, lint, wheels, typescript, package, pyodide, lowest,
                "3.12", "3.13", "3.14", "3.15", slow, browser]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          # The last one is the default.
          python-version: |
            3.15
            3.14
            3.13
            3.12
            3.11
      - run: bash .ci/run ${{ matrix.stage }}

  quick-tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install -q -e ".[test]"
      - run: python -m pytest -q
