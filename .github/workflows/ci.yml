name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

env:
  CARGO_TARGET_DIR: ${{ github.workspace }}/target
  RUSTUP_TOOLCHAIN: '1.95'

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, command: .ci/run }
          - { os: windows-latest, command: cargo test --locked }
          - { os: macos-latest, command: cargo test --locked }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - uses: Swatinem/rust-cache@v2
      # It brings wasm-opt and wasm-split.
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
      - run: ${{ matrix.command }}

  # The archives carry the site, so that a game hosted by the program can be joined from a browser.
  web:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # It brings wasm-opt.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/web site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: site

  archive:
    needs: [test, web]
    strategy:
      matrix:
        include:
          # The container has an older glibc, so that the program runs on more Linux systems.
          - { os: ubuntu-latest, container: 'ubuntu:22.04' }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      # Where the program's links lead. GitHub redirects this address if the site has a domain of its own.
      NINEFOLD_SITE: ${{ vars.NINEFOLD_SITE || format('https://{0}.github.io/{1}/', github.repository_owner, github.event.repository.name) }}
      # Windows does not come with the Visual C++ runtime, so it is linked in.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Install the build tools in the container
        if: matrix.container
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl gcc libc6-dev python-is-python3
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --release --target-dir target
      - uses: actions/download-artifact@v5
        with:
          name: site
          path: site
      - run: python .ci/package.py "$(rustc --print host-tuple)" target/release site dist
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: dist
          if-no-files-found: error

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archive-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*

  # By default, GitHub Pages accepts deployments only from runs on the default branch, and this run is on a tag.
  # So the site has a run of its own, and the release does not depend on it.
  site:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      actions: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
    steps:
      - run: gh workflow run site.yml --ref "$DEFAULT_BRANCH" --raw-field tag="$GITHUB_REF_NAME"
