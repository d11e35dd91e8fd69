name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache-dependency-path: "**/go.sum"
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run

  action:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: The clean example passes
        uses: ./
        with:
          paths: examples/clean
      - id: faulty
        uses: ./
        continue-on-error: true
        with:
          paths: examples/faulty
          setup-go: false
      - name: The faulty example fails
        shell: bash
        env:
          EXIT_CODE: ${{ steps.faulty.outputs.exit-code }}
        run: test "$EXIT_CODE" = 1
