# Needs `dispatch_on: [acceptance]` in .github/kanbounce.yml.
name: Preview

on:
  repository_dispatch:
    types: [kanbounce-acceptance]

permissions: {}

# An event can arrive twice, so a card's deploys take turns and each replaces the last.
concurrency: preview-${{ github.event.client_payload.card }}

jobs:
  # This job runs what an agent wrote, so it gets no OIDC token. Give it only secrets that a preview may have.
  deploy:
    if: github.event.client_payload.pr
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.client_payload.head }}
          persist-credentials: false
      - run: ./scripts/deploy-preview "pr-$PR"
        env:
          PR: ${{ github.event.client_payload.pr }}

  report:
    needs: deploy
    if: failure()
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: OWNER/kanbounce@main
        with:
          url: ${{ vars.KANBOUNCE_URL }}
          command: block
          reason: The preview did not deploy. See ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
