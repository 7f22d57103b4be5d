name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  check:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: windows-x64, runner: windows-2025 }
          - { platform: windows-arm64, runner: windows-11-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - name: Keep the line endings of the embedded manual
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          package-manager-cache: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.x
      - run: deno task release --repository "$GITHUB_REPOSITORY" "$PLATFORM"
      - name: Run each executable
        if: ${{ !endsWith(matrix.platform, '-musl') }}
        run: deno task smoke dist/release/rulesync-*
      - name: Run the executable on Alpine
        if: endsWith(matrix.platform, '-musl')
        run: >-
          docker run --rm --volume "$PWD/dist/release/rulesync-$PLATFORM:/usr/local/bin/rulesync:ro" --workdir /project
          alpine:3 sh -ec 'apk add libstdc++; rulesync init; rulesync generate; rulesync generate --check'
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: dist/release/rulesync-*
          if-no-files-found: error

  draft:
    needs: [check, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          package-manager-cache: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.x
      - name: Require the tag to be the version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - uses: actions/download-artifact@v8
        with:
          path: dist/release
          merge-multiple: true
      - run: deno task release --assemble-only
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
