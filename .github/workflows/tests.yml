name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: python:${{ matrix.python }} # Debian, which .ci/run expects.
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  others:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
          - os: windows-latest
            # These need POSIX signals, terminals or a shell.
            options: >-
              --ignore tests/cli/test_replacing.py
              --ignore tests/cli/test_solve.py
              --ignore tests/planning/test_time_limits.py
              --ignore tests/search/test_interrupts.py
              --ignore tests/search/test_long_searches.py
              --ignore tests/search/test_stalled_workers.py
              --ignore tests/test_project.py
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # With CI=false, the browser tests are skipped if Chromium is not on the path.
      - run: CI=false scripts/test -q ${{ matrix.options }}
        shell: bash
