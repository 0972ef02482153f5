# As simple.yml, with the tests spread over several machines.
name: Code execution report

# A check that is required must also run in a merge queue.
on: [pull_request, merge_group]

permissions:
  contents: read

concurrency:
  group: cer-${{ github.ref }}
  cancel-in-progress: true

jobs:
  record:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.head.sha || github.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - run: npx --no -- vitest-cer compare "$BASE" --out-dir "cer-shards/$SHARD" -- --shard="$SHARD/$SHARDS"
        env:
          BASE: ${{ github.event.merge_group.base_sha || format('origin/{0}', github.base_ref) }}
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: cer-shard-${{ matrix.shard }}
          path: cer-shards

  report:
    needs: record
    # If a shard is missing, the comment says that the comparison is incomplete.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.head.sha || github.sha }}
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - uses: actions/download-artifact@v8
        with:
          pattern: cer-shard-*
          path: cer-shards
          merge-multiple: true
      - run: npx --no -- vitest-cer report cer-shards/*/profile.json --out-dir cer-report
      - run: npx --no -- vitest-cer report cer-shards/*/base/profile.json --out-dir cer-report/base
      - uses: actions/upload-artifact@v7
        with:
          name: cer-report
          path: cer-report
      - run: npx --no -- vitest-cer comment --base cer-report/base/profile.json
        env:
          GITHUB_TOKEN: ${{ github.token }}
      # Most budgets can be judged only on the whole suite.
      - run: npx --no -- vitest-cer diff cer-report/base/profile.json cer-report/profile.json
