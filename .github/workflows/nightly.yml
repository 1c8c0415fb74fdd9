name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  NIGHT: ${{ github.run_id }}
  SHARDS: 4 # the length of the matrix below
  TARGET: duckdb
  DURATION: 30m

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Fuzz
        env:
          SHARD: ${{ matrix.shard }}
        # Findings turn the report job red, once. Only a broken set-up fails a shard.
        run: ci/nightly shard || [ $? -eq 1 ]
      # The artifact holds the shard's folder, since a lone artifact is unpacked without one.
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: planfuzz-out/${{ env.NIGHT }}
          overwrite: true

  report:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          merge-multiple: true
          path: planfuzz-out/${{ env.NIGHT }}
      - name: Merge
        run: ci/nightly merge
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: planfuzz-out/${{ env.NIGHT }}/merged
          overwrite: true
