/** What `init --actions` writes. A test holds it to the copy in examples/workflows. */
export const AGENT_WORKFLOW = `# Runs the agents of profiles that have \`runner: actions\`.
# The board gives a run only to .github/workflows/kanbounce-agent.yml on the default branch.
name: kanbounce agent

on:
  repository_dispatch:
    types: [kanbounce-run]

permissions:
  contents: read
  id-token: write

jobs:
  agent:
    runs-on: ubuntu-latest
    # Keep it above the profile's timeout.
    timeout-minutes: 60
    steps:
      # Install the agent that your profiles name, and the tools that it needs. The action fetches the code itself.
      - run: npm install --global @anthropic-ai/claude-code
      - uses: OWNER/kanbounce/action/agent@main
        with:
          url: \${{ vars.KANBOUNCE_URL }}
        # The model's key, and whatever the profile's env and setup_env name.
        env:
          ANTHROPIC_API_KEY: \${{ secrets.ANTHROPIC_API_KEY }}
`;
