name: Nightly card

on:
  schedule:
    - cron: "17 3 * * 1-5"
  workflow_dispatch:

permissions: {}

jobs:
  card:
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: OWNER/kanbounce@main
        with:
          url: ${{ vars.KANBOUNCE_URL }}
          command: create
          title: Clear up one compiler warning
          body: Build the project, choose one warning, and fix its cause. Change nothing else.
