name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs the glibc that it was built on, or a newer one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/constraints.txt

      - name: Install the PDF reader that the tests use
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends poppler-utils

      # The public data sets are not in the repository, and with CI=true their tests fail for
      # want of them. Here they are skipped and listed, so this run proves no accuracy figure.
      - name: Test, without the public data sets
        run: CI=false python packaging/start.py test -rfEs

      - name: Check style, types and layers
        if: runner.os == 'Linux'
        run: |
          .venv/bin/ruff check .
          .venv/bin/ruff format --check .
          .venv/bin/mypy
          .venv/bin/lint-imports

      - name: Build the bundle
        run: python packaging/start.py bundle

      - name: Run the bundle's self-test
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} dist/leafbench/leafbench selftest

      - name: Run it in the program that has no console
        if: runner.os == 'Windows'
        run: dist/leafbench/leafbench-window.exe selftest

      - uses: actions/upload-artifact@v5
        with:
          name: leafbench-${{ runner.os }}
          path: dist/leafbench-*
          compression-level: 0
          if-no-files-found: error
