#!/usr/bin/env bash
set -euo pipefail

# Only a throwaway machine is changed. On a runner of your own, install bubblewrap yourself.
if [[ "${RUNNER_OS:-}" == Linux && "${RUNNER_ENVIRONMENT:-}" == github-hosted ]]; then
  if ! command -v bwrap > /dev/null; then
    sudo apt-get update -qq
    sudo apt-get install -qq --yes bubblewrap
  fi
  # Ubuntu 24.04 denies bubblewrap its user namespace.
  if [[ -e /proc/sys/kernel/apparmor_restrict_unprivileged_userns ]]; then
    sudo sysctl -q kernel.apparmor_restrict_unprivileged_userns=0
  fi
fi

cd "$GITHUB_ACTION_PATH/../.."
# This step has the model's key, so no package runs a script here. A job needs nothing that one would build.
npm ci --ignore-scripts --include=dev --no-audit --no-fund
npm run build
