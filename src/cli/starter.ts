/** The kanbounce.yml that `init` writes. */
import type { Agent } from "../core/model/settings.js";

/** Which models the others have depends on their provider, or on how they are signed in. */
const CHEAP_MODELS: Partial<Record<Agent, string>> = { claude: "haiku", gemini: "gemini-2.5-flash" };

const cheapModel = (agent: Agent): string =>
  CHEAP_MODELS[agent] ? `model: ${CHEAP_MODELS[agent]}` : "# model: NAME # name a cheap one";

/** Lines the comments up. */
const WIDTH = 13;

/** The last two are lines of YAML. */
export const starterConfig = (
  writer: Agent,
  reviewer: Agent,
  setup = "setup: npm ci",
  verify = "verify: npm test",
): string => `# kanbounce reads this file when it starts. \`kanbounce doctor\` checks it.

# owners: [acme] # the accounts whose repositories the board serves; left out, the one that owns the App

profiles:
  writer:
    agent: ${writer} # claude, codex, gemini or opencode; it uses that program's API key or login
    # model: NAME # left out, the agent's own choice
    # ${setup.padEnd(WIDTH)} # run in the checkout before the agent
    # ${verify.padEnd(WIDTH)} # must pass before the work is pushed
    # env: [MY_VARIABLE] # variables of the server that the agent gets too
    # network: [docs.example.com] # hosts that it may reach, besides its provider and the package registries
    # skills_dirs: [./skills] # folders that each hold NAME/SKILL.md
    # repos: [acme/widgets] # the repositories that may use it; left out, any
    # timeout: 30m # for one run
  reviewer:
    agent: ${reviewer}
  screener:
    agent: ${writer}
    ${cheapModel(writer)}
    timeout: 3m

# A repository can override these in its .github/kanbounce.yml.
defaults:
  author: writer
  reviewer: reviewer # a profile, "@login" for a person, or null for no review
  screener: screener # keeps small talk from starting the author; null for none
  # label: kanbounce # the issue label that starts a card
  # max_review_rounds: 3 # how often the reviewer may send a card back

# At a limit, cards wait and say why. null lifts a limit.
limits:
  runs_per_day: 100
  open_prs_per_repo: 20
  # usd_per_day: 25
  # usd_per_card: 5

# concurrency: 2 # runs at once
`;
