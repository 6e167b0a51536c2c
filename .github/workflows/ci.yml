name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    # Debian has Chromium and Node as plain packages.
    container: rust:1.95-trixie
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # .ci/semver compares the libraries with the released commit.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - run: cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
      - run: cargo test --locked --no-fail-fast
      - run: pip install '.[test]'
        env:
          MATURIN_PEP517_ARGS: --profile dev
      - run: pytest -q
        env:
          FEWEST: ${{ github.workspace }}/target/debug/fewest
