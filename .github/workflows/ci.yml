name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: |
          rustup target add aarch64-unknown-linux-gnu wasm32-unknown-unknown x86_64-pc-windows-gnu
          .ci/run
      - if: runner.os != 'Linux'
        run: cargo xtask test
      - name: Hash the golden scenarios
        run: |
          for scenario in rust/host/tests/golden/*.toml godot-project/scenarios/prison-1000.toml; do
            echo "$scenario"
            cargo run --quiet --release --package simworld-cli -- run "$scenario" --ticks 6000
          done | tee "$RUNNER_OS.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: hashes-${{ runner.os }}
          path: ${{ runner.os }}.txt

  compare-hashes:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: hashes-*
          merge-multiple: true
      - run: |
          grep --quiet ' hash ' Linux.txt
          diff Linux.txt Windows.txt
          diff Linux.txt macOS.txt

  macos-libraries:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: |
          rustup target add x86_64-apple-darwin
          cargo xtask build macos.arm64 macos.x86_64
      - uses: actions/upload-artifact@v4
        with:
          name: macos-libraries
          path: addons/simworld/bin/*.dylib

  package:
    needs: macos-libraries
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - uses: actions/download-artifact@v4
        with:
          name: macos-libraries
          path: addons/simworld/bin
      - run: |
          rustup target add x86_64-pc-windows-gnu
          cargo xtask package
      - uses: actions/upload-artifact@v4
        with:
          name: simworld-addon
          path: dist/simworld-addon.zip

  # The libraries in the zip are not the ones that the tests built, so each is tried where it runs.
  try-package:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, godot: 4.4.1 }
          - { os: ubuntu-latest, godot: 4.6.3 }
          - { os: windows-latest, godot: 4.6.3 }
          - { os: macos-latest, godot: 4.6.3 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - uses: actions/download-artifact@v4
        with:
          name: simworld-addon
          path: dist
      - run: cargo xtask test addon --package dist/simworld-addon.zip
        env:
          GODOT_VERSION: ${{ matrix.godot }}
