# The first of a pair. It runs the pull request's code, so it has no secret and cannot write.
name: Record code execution

# A check that is required must also run in a merge queue.
on: [pull_request, merge_group]

permissions:
  contents: read

concurrency:
  group: cer-record-${{ github.ref }}
  cancel-in-progress: true

jobs:
  record:
    runs-on: ubuntu-latest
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
      - run: npx --no -- vitest-cer compare "$BASE" --out-dir cer-report
        env:
          BASE: ${{ github.event.merge_group.base_sha || format('origin/{0}', github.base_ref) }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: cer-report
          path: cer-report
