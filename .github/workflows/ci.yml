name: CI
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.x
      - name: Install the shells whose completions are tested
        run: sudo apt-get update && sudo apt-get install --yes fish zsh
      - run: .ci/run
      - run: deno task smoke
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.x
      - run: deno task build
      - run: deno test -A --no-check --parallel tests
