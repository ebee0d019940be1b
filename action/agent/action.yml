name: kanbounce agent
description: Claim one run from a kanbounce board by OIDC, run its agent confined, and hand the work back.

inputs:
  url:
    description: The board's address, the same as its KANBOUNCE_URL.
    required: true
  token:
    description: Fetches the code. It needs read access only, and the agent never sees it.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Install kanbounce and bubblewrap
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/install.sh"
    - name: Run the agent
      shell: bash
      run: exec node "$GITHUB_ACTION_PATH/../../dist/cli/main.js" job
      env:
        KANBOUNCE_URL: ${{ inputs.url }}
        KANBOUNCE_TICKET: ${{ github.event.client_payload.run }}
        GITHUB_TOKEN: ${{ inputs.token }}
