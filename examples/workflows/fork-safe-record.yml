# The first of a pair. It runs the pull request's code, so it has no secret and cannot write.
name: Record code execution

on: pull_request

permissions:
  contents: read

concurrency:
  group: cer-record-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  record:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - run: npx vitest-cer compare "origin/$GITHUB_BASE_REF" --out-dir cer-report
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: cer-report
          path: cer-report
