# Gates each pull request against its merge base.
# Copy this to .github/workflows/ in the mission's repository.
name: waspcheck

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: waspcheck-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the merge base must be in the clone
      - uses: wasp-warfare/waspcheck@main # name your own copy of waspcheck here
