name: Cold Start
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled, ready_for_review]
  merge_group:
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: cold-start-${{ github.event.pull_request.number || github.ref }}
jobs:
  cold-start:
    runs-on: ubuntu-latest
    steps:
      # Only this project needs a checkout, to run the bundle of the pull request itself.
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./
