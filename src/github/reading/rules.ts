/** Reads a base branch's rules, from rulesets and from classic branch protection. */

import { runInNewContext } from "node:vm";
import type { BranchRules, Repo } from "../../core/model.js";
import { saveRepo } from "../../core/pulls/repos.js";
import { baseOf, isBranchName, OWN_CHECK, rulesOn } from "../../core/pulls/rules.js";
import { unless, unlessGone } from "../client/errors.js";
import { branchPath, commitIdentity, memo, type Visit } from "../hub.js";
import type { PullJson } from "../payloads.js";
import { remind } from "../reminders.js";

/** Stands for any card's branch. */
const OWN_BRANCH = "kanbounce/k1-example";
/** An older Enterprise Server has no rulesets, and neither has a private repository on a free plan. */
const NO_RULESETS = [403, 404];
const PATTERN_TIME_MS = 50;
const RULES_LIFE_MS = 15 * 60_000;
const SPARE_BASES = 8;

interface Pattern {
  operator?: string;
  pattern?: string;
  negate?: boolean;
}

interface RuleJson {
  type: string;
  ruleset_id?: number;
  parameters?: Pattern & { required_status_checks?: { context: string }[] };
}

interface BranchJson {
  protection?: { required_status_checks?: { enforcement_level?: string; contexts?: string[] } };
}

/** Rules under which nobody can make a branch and push to it directly. */
const FORBIDDING: Record<string, string> = {
  creation: "forbids creating",
  update: "forbids pushing to",
  pull_request: "requires a pull request for every change to",
  merge_queue: "requires a merge queue for",
  required_status_checks: "requires checks to pass before a push to",
  required_deployments: "requires a deployment before a push to",
};

/** A pattern that cannot be judged here is left for GitHub to judge. */
function violates({ operator, pattern = "", negate = false }: Pattern, text: string): boolean {
  const plain = {
    starts_with: text.startsWith(pattern),
    ends_with: text.endsWith(pattern),
    contains: text.includes(pattern),
  };
  if (operator !== "regex") return plain[operator as keyof typeof plain] === negate;
  try {
    // GitHub's engine is linear and JavaScript's is not, so the test is timed.
    return (
      runInNewContext("new RegExp(pattern).test(text)", { pattern, text }, { timeout: PATTERN_TIME_MS }) === negate
    );
  } catch {
    return false;
  }
}

const describePattern = ({ operator = "", pattern, negate }: Pattern): string =>
  `must ${negate ? "not " : ""}${operator === "regex" ? "match" : operator.replace("s_", " ").replace(/s$/, "")} ${JSON.stringify(pattern)}`;

function objectionOf(here: Visit, { type, parameters = {} }: RuleJson, onOwnBranch: boolean): string | null {
  const { email } = commitIdentity(here);
  if (/^commit(ter|_author)_email_pattern$/.test(type) && violates(parameters, email)) {
    return `says that a commit's address ${describePattern(parameters)}, and the App's is ${email}`;
  }
  if (!onOwnBranch) return null;
  if (type === "branch_name_pattern" && violates(parameters, OWN_BRANCH)) {
    return `says that a branch's name ${describePattern(parameters)}, and the App's are like ${OWN_BRANCH}`;
  }
  return Object.hasOwn(FORBIDDING, type) ? `${FORBIDDING[type]} branches under kanbounce/` : null;
}

async function findObstacle(here: Visit, onBase: RuleJson[], onOwn: RuleJson[]): Promise<BranchRules["obstacle"]> {
  for (const rule of [...onOwn, ...onBase]) {
    const objection = objectionOf(here, rule, onOwn.includes(rule));
    if (!objection) continue;
    const path = `${here.root}/rulesets/${rule.ruleset_id}`;
    const ruleset = await unless(NO_RULESETS, here.api.get<{ name: string; current_user_can_bypass?: string }>(path));
    if (["always", "exempt"].includes(ruleset?.current_user_can_bypass ?? "")) continue;
    return {
      detail: `${ruleset ? `The ruleset "${ruleset.name}"` : "A ruleset"} of ${here.repo.fullName} ${objection}.`,
      remedy: "Add the App to its bypass list, or change what it applies to.",
    };
  }
  return null;
}

async function fetchRules(here: Visit, base: string): Promise<BranchRules> {
  const { api, root, repo } = here;
  const rulesFor = async (branch: string): Promise<RuleJson[]> =>
    (await unless(NO_RULESETS, api.list<RuleJson>(`${root}/rules/branches/${branchPath(branch)}`))) ?? [];
  const branch = await unlessGone(api.get<BranchJson>(`${root}/branches/${branchPath(base)}`));
  const [onBase, onOwn] = [await rulesFor(base), await rulesFor(OWN_BRANCH)];
  const all = [...onBase, ...onOwn];
  const classic = branch?.protection?.required_status_checks;
  const required = onBase
    .flatMap(({ parameters }) => parameters?.required_status_checks ?? [])
    .map(({ context }) => context);
  const messages = all
    .filter(({ type }) => type === "commit_message_pattern")
    .map(({ parameters = {} }) => describePattern(parameters));
  const missing = { detail: `${repo.fullName} has no branch ${base}.`, remedy: "Push it, or choose another base." };
  return {
    requiredChecks: [...new Set([...required, ...((classic?.enforcement_level !== "off" && classic?.contexts) || [])])],
    mergeQueue: onBase.some(({ type }) => type === "merge_queue"),
    signedCommits: all.some(({ type }) => type === "required_signatures"),
    commitMessages: [...new Set(messages)],
    obstacle: branch ? await findObstacle(here, onBase, onOwn) : missing,
  };
}

const cardsBases = ({ context }: Visit, repo: Repo): string[] =>
  context.store.cards.unfinishedIn(repo.id).map((card) => baseOf(repo, card));

const basesInUse = (here: Visit, repo: Repo): Set<string> => new Set([repo.defaultBranch, ...cardsBases(here, repo)]);

/** The newest are kept though no card uses them, since one may be about to. */
function stillNeeded(here: Visit, repo: Repo): Repo["rules"] {
  const inUse = basesInUse(here, repo);
  const newest = repo.rules.slice(-SPARE_BASES);
  return repo.rules.filter(
    (each) => inUse.has(each.branch) || each.requiredChecks.includes(OWN_CHECK) || newest.includes(each),
  );
}

/** A check that is required from now on may have reported long ago, and the App's own may be missing. */
function rereadPulls(here: Visit, base: string, needOwnCheck: PullJson[]): void {
  const repoId = here.repo.id;
  for (const card of here.context.store.cards.unfinishedIn(repoId)) {
    if (card.pull && baseOf(here.repo, card) === base)
      remind(here, { read: "checks", repoId, number: card.pull.number });
  }
  for (const { number } of needOwnCheck) remind(here, { read: "pull", repoId, number, tries: 0 });
}

/** Null means the default branch. */
export async function readRules(here: Visit, base: string | null): Promise<Visit> {
  const { context, api, root } = here;
  const stored = (): Repo => context.store.repos.get(here.repo.id) ?? here.repo;
  const branch = baseOf(here.repo, { base });
  if (!isBranchName(branch)) return here;
  const rules = { branch, ...(await fetchRules(here, branch)) };
  const required = rulesOn(stored(), branch).requiredChecks;
  const added = rules.requiredChecks.filter((name) => !required.includes(name));
  const pulls = added.includes(OWN_CHECK) ? await api.list<PullJson>(`${root}/pulls`, { base: branch }) : [];
  return context.store.transaction(() => {
    const known = stored();
    if (known.rules.some((each) => JSON.stringify(each) === JSON.stringify(rules))) return { ...here, repo: known };
    const repo = { ...known, rules: [...stillNeeded(here, known).filter((each) => each.branch !== branch), rules] };
    saveRepo(context, repo);
    if (String(required) !== String(rules.requiredChecks)) rereadPulls(here, branch, pulls);
    return { ...here, repo };
  });
}

/** No webhook that the App may have tells of a change to the rules. */
export async function refreshRules(visit: Visit): Promise<Visit> {
  const { context, repo } = visit;
  const readAt = memo<number>(visit, `rules:${repo.id}`);
  const last = readAt.get();
  let here = visit;
  if (last !== undefined && context.clock.now() - last < RULES_LIFE_MS) return here;
  const vouched = repo.rules.filter(({ requiredChecks }) => requiredChecks.includes(OWN_CHECK));
  for (const branch of new Set([...basesInUse(here, repo), ...vouched.map((rules) => rules.branch)])) {
    here = await readRules(here, branch);
  }
  readAt.put(context.clock.now());
  return here;
}

/** Someone may have removed what stood in the way. */
export async function rereadObstacles(here: Visit): Promise<void> {
  if (!here.repo.rules.some(({ obstacle }) => obstacle)) return;
  const bases = new Set(cardsBases(here, here.repo));
  for (const { branch, obstacle } of here.repo.rules) if (obstacle && bases.has(branch)) await readRules(here, branch);
}
