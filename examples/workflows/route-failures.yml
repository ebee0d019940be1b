name: End-to-end tests

on:
  pull_request:

permissions: {}

jobs:
  # This job runs what an agent wrote, so it gets no OIDC token.
  test:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: npm ci
      - run: npm run test:e2e

  route:
    needs: test
    if: failure() && startsWith(github.head_ref, 'kanbounce/') && github.event.pull_request.head.repo.id == github.event.repository.id
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: OWNER/kanbounce@main
        with:
          url: ${{ vars.KANBOUNCE_URL }}
          command: route
          feedback: |
            The end-to-end tests failed. Run `npm run test:e2e`, and fix the cause, not the test.
            ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
