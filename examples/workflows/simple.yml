# Tells each pull request what changed in how its functions run.
# On a pull request from a fork the token is read-only, and the report goes to the job summary alone.
name: Code execution report

# A check that is required must also run in a merge queue.
on: [pull_request, merge_group]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: cer-${{ github.ref }}
  cancel-in-progress: true

jobs:
  report:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          # The comment links to lines of this commit, and the merge base needs the history.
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
      # A broken budget fails the step above, and is what the comment most needs to tell.
      - if: ${{ !cancelled() && hashFiles('cer-report/base/profile.json') != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: cer-report
          path: cer-report
      - if: ${{ !cancelled() && hashFiles('cer-report/base/profile.json') != '' }}
        run: npx --no -- vitest-cer comment --base cer-report/base/profile.json
        env:
          GITHUB_TOKEN: ${{ github.token }}
