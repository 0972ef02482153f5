# The second of a pair. It can write, so it runs nothing from the pull request. Of the artifact it reads two profiles,
# which are validated and whose text is escaped. Which pull request to tell comes from GitHub's event.
name: Comment on code execution

on:
  workflow_run:
    workflows: [Record code execution]
    types: [completed]

permissions:
  actions: read
  contents: read
  pull-requests: write

concurrency:
  group: cer-comment-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}

jobs:
  comment:
    # A broken budget is a failure.
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    steps:
      # The default branch. Never give this step a `ref` from the pull request.
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts
      # Outside the checkout, where it cannot replace a file that runs.
      - uses: actions/download-artifact@v8
        with:
          name: cer-report
          path: ${{ runner.temp }}/untrusted
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - run: npx --no -- vitest-cer comment "$RUNNER_TEMP/untrusted/profile.json" --base "$RUNNER_TEMP/untrusted/base/profile.json"
        env:
          GITHUB_TOKEN: ${{ github.token }}
