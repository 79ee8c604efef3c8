name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - run: make lint vsix

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run: { shell: bash }
    steps:
      - run: git config --global core.autocrlf false # golden files are compared byte for byte
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "${{ matrix.python }}" }
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - run: python -m pip install --editable '.[dev]'
      - run: npm ci --ignore-scripts
        working-directory: tests
      - run: python -m pytest -q -n auto
        if: runner.os != 'Windows'
      - run: grep -Ev '^(#|$)' tests/platforms/windows.txt | xargs python -m pytest -q # the other tests assume POSIX
        if: runner.os == 'Windows'
      - run: npm ci --ignore-scripts && npm test
        working-directory: vscode-extension

  test262:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - run: git clone --quiet https://github.com/tc39/test262 ../test262 && git -C ../test262 checkout --quiet be13516
      - run: make test262 TEST262_OPTIONS=--skip-slow
      - run: make test262 TEST262_OPTIONS="--skip-slow --undo --every 150"
