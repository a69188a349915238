name: Installers

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "uv.lock", ".github/workflows/installers.yml"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: installers-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - platform: windows
            runner: windows-latest
          # A Linux build runs only where the C library is as new as its own, so it uses the oldest.
          - platform: linux
            runner: ubuntu-22.04
            # It installs system packages, and its test cuts the network and changes user.
            as-root: sudo --preserve-env env "PATH=$PATH"
          - platform: macos
            runner: macos-15
          - platform: macos
            runner: macos-15-intel
    defaults:
      run:
        shell: bash
    env:
      PYTHONUTF8: "1"
      UV_NO_MANAGED_PYTHON: "1"
      UV_NO_DEV: "1" # the scripts need none of the development tools, and some have no wheel for Intel Macs
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - if: matrix.platform == 'windows'
        run: choco install nsis --yes --no-progress
      - name: Build
        run: ${{ matrix.as-root }} uv run packaging/build.py ${{ matrix.platform }}
      - name: Install, use and uninstall
        run: ${{ matrix.as-root }} uv run packaging/smoke.py ${{ matrix.platform }}
      - uses: actions/upload-artifact@v5
        with:
          name: installers-${{ matrix.runner }}
          path: dist/
          compression-level: 0
          if-no-files-found: error
      - if: always()
        uses: actions/upload-artifact@v5
        with:
          name: screenshots-${{ matrix.runner }}
          path: build/${{ matrix.platform }}/smoke/
