name: Platforms

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  wheels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends wine wine64
      - run: make wheels
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/tilemax-*

  test:
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        python: ["3.10", "3.13"]
        os: [windows-latest, macos-latest]
        include:
          - os: windows-latest
            package: "*win_amd64.whl"
          - os: macos-latest
            package: "*.tar.gz"
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      TILEMAX_REQUIRE_NATIVE: "1"
      TILEMAX_TESTS_NEED: gcc g++ javac
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: python -m pip install "$(echo dist/${{ matrix.package }})[test]"
      - run: python -m pytest -n auto --dist worksteal -m "not site"

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
