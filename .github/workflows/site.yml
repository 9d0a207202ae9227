name: Site

# CI starts this for each tag. It can also be started by hand, to publish a tag again.
on:
  workflow_dispatch:
    inputs:
      tag:
        description: The tag to publish
        required: true

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: site

env:
  CARGO_TARGET_DIR: ${{ github.workspace }}/target
  # Chat programs need the whole address of a link's picture.
  NINEFOLD_SITE: ${{ vars.NINEFOLD_SITE || format('https://{0}.github.io/{1}/', github.repository_owner, github.event.repository.name) }}
  RUSTUP_TOOLCHAIN: '1.95'

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: refs/tags/${{ inputs.tag }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # It brings wasm-opt.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/web site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
