# The compiler patches numba's internals, so its version is pinned. This shows whether the pin
# can be raised. docs/architecture.md says what to check when it fails.
name: newest numba

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    container: python:3.13
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/run --dev pip install --upgrade numba
      - run: .ci/run
