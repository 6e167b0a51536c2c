# Builds the binaries and the wheels. For a tag such as v0.2.0 it attaches them to a draft release.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
env:
  RUSTUP_TOOLCHAIN: "1.95"
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs a C library as new as the one that it was built with.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the command
        run: cargo build --locked --release -p fewest-cli --target "$TARGET"
        env:
          # The binary then runs without the Visual C++ Redistributable.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      - name: Archive the command
        run: |
          name=fewest-$TARGET
          mkdir dist "$name"
          cp -R LICENSE-* README*.md docs examples "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/fewest.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/fewest" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          # On Linux this runs in a container, whose C library is older than the runner's.
          args: --profile python --target-dir target/wheel --out dist
      - name: Answer both samples with each
        run: |
          pip install --no-index --find-links dist fewest
          judge='import fewest, sys; print(fewest.judge(sys.argv[1], open(sys.argv[2]).read()))'
          for sample in "cubic 0 3 13 23 29 30 -1 -1" "gap 0 33 60 -1"; do
            read -r problem answers <<<"$sample"
            input=examples/$problem.in
            test "$("fewest-$TARGET/fewest" judge "$problem" "$input" | xargs)" = "$answers"
            test "$(python -c "$judge" "$problem" "$input" | tr -d '\r' | xargs)" = "$answers"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/packages
      - run: pipx run build --sdist --outdir dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: cd dist && sha256sum -- * >../SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
