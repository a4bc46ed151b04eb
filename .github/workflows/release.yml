name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # A rehearsal, which publishes nothing.

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, file: toolfit-linux-x64 }
          - { runner: ubuntu-24.04-arm, file: toolfit-linux-arm64 }
          - { runner: macos-15-intel, file: toolfit-macos-x64 }
          - { runner: macos-15, file: toolfit-macos-arm64 }
          - { runner: windows-latest, file: toolfit-windows-x64.exe, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      TOOLFIT_BIN: ${{ github.workspace }}/dist/${{ matrix.file }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - run: deno install --frozen
      - run: deno task compile && mv "dist/toolfit${{ matrix.suffix }}" "$TOOLFIT_BIN"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "v$("$TOOLFIT_BIN" --version)" = "$GITHUB_REF_NAME"
      - run: deno test --allow-all --no-check --parallel tests/e2e
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.file }}
          path: dist/${{ matrix.file }}
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [checks, binary]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write # the release
      id-token: write # provenance, and JSR's login
      attestations: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - uses: actions/download-artifact@v4
        with:
          path: dist/release
          merge-multiple: true
      - uses: actions/attest-build-provenance@v3
        with:
          subject-path: dist/release/toolfit-*
      - run: sha256sum toolfit-* > SHA256SUMS
        working-directory: dist/release
      - run: deno task build && deno publish
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
