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
