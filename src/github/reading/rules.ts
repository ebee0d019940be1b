/** Reads a base branch's rules, from rulesets and from classic branch protection. */

import { posix } from "node:path";
import { runInNewContext } from "node:vm";
import { saveRepo } from "../../core/intake/repos.js";
import type { BranchRules, Repo } from "../../core/model/repos.js";
import { baseOf, isBranchName, OWN_CHECK, rulesOn } from "../../core/rules/pulls/rules.js";
import { messageOf } from "../../core/tools/errors.js";
import { statusOf, unless, unlessGone } from "../client/errors.js";
import type { PullJson, Schemas } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { branchPath, commitIdentity, type RepoScope } from "../scope.js";

/** Stands for any card's branch. */
const OWN_BRANCH = "kanbounce/k1-example";
/** An older Enterprise Server has no rulesets, and neither has a private repository on a free plan. */
const NO_RULESETS = [403, 404];
const BYPASS = "Add the App to its bypass list, or change what it applies to.";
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
  parameters?: Pattern & {
    required_status_checks?: { context: string }[];
    required_approving_review_count?: number;
    workflows?: { path: string }[];
    required_deployment_environments?: string[];
    code_scanning_tools?: { tool: string }[];
  };
}

type BranchJson = Partial<Schemas["branch-with-protection"]>;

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

function otherRequirementsIn(onBase: RuleJson[]): string[] | undefined {
  const described = onBase.flatMap(({ parameters = {} }) => [
    ...(parameters.workflows ?? []).map(({ path }) => `the workflow "${posix.basename(path)}"`),
    ...(parameters.required_deployment_environments ?? []).map((name) => `a deployment to "${name}"`),
    ...(parameters.code_scanning_tools ?? []).map(({ tool }) => `a scan by "${tool}"`),
  ]);
  return described.length > 0 ? [...new Set(described)] : undefined;
}

function objectionOf(scope: RepoScope, { type, parameters = {} }: RuleJson, onOwnBranch: boolean): string | null {
  const { email } = commitIdentity(scope);
  if (/^commit(ter|_author)_email_pattern$/.test(type) && violates(parameters, email)) {
    return `says that a commit's address ${describePattern(parameters)}, and the App's is ${email}`;
  }
  if (!onOwnBranch) return null;
  if (type === "branch_name_pattern" && violates(parameters, OWN_BRANCH)) {
    return `says that a branch's name ${describePattern(parameters)}, and the App's are like ${OWN_BRANCH}`;
  }
  return Object.hasOwn(FORBIDDING, type) ? `${FORBIDDING[type]} branches under kanbounce/` : null;
}

/** Names the rule's ruleset, unless the App may bypass it. Undefined where GitHub will not say. */
async function bindingRuleset(scope: RepoScope, { ruleset_id: id }: RuleJson): Promise<string | null | undefined> {
  const path = `${scope.root}/rulesets/${id}`;
  const ruleset = await unless(NO_RULESETS, scope.api.get<Schemas["repository-ruleset"]>(path));
  if (!ruleset) return undefined;
  return ["always", "exempt"].includes(ruleset.current_user_can_bypass ?? "") ? null : `The ruleset "${ruleset.name}"`;
}

async function findForcePushRule(scope: RepoScope, onOwn: RuleJson[]): Promise<string | undefined> {
  for (const rule of onOwn.filter(({ type }) => type === "non_fast_forward")) {
    const ruleset = await bindingRuleset(scope, rule);
    if (ruleset !== null) return `${ruleset ?? "A ruleset"} forbids force-pushes to branches under kanbounce/.`;
  }
  return undefined;
}

async function findObstacle(
  scope: RepoScope,
  onBase: RuleJson[],
  onOwn: RuleJson[],
  known: BranchRules,
): Promise<BranchRules["obstacle"]> {
  for (const rule of [...onOwn, ...onBase]) {
    const objection = objectionOf(scope, rule, onOwn.includes(rule));
    if (!objection) continue;
    const ruleset = await bindingRuleset(scope, rule);
    if (ruleset === undefined && known.classicChecks) return known.obstacle?.remedy === BYPASS ? known.obstacle : null;
    if (ruleset !== null)
      return { detail: `${ruleset ?? "A ruleset"} of ${scope.repo.fullName} ${objection}.`, remedy: BYPASS };
  }
  return null;
}

/** Null where GitHub refuses without saying that there can be none. */
async function rulesFor({ api, root }: RepoScope, branch: string): Promise<RuleJson[] | null> {
  try {
    return await api.list<RuleJson>(`${root}/rules/branches/${branchPath(branch)}`);
  } catch (error) {
    if (!NO_RULESETS.includes(statusOf(error) ?? 0)) throw error;
    return /upgrade/i.test(messageOf(error)) ? [] : null;
  }
}

async function fromRulesets(scope: RepoScope, base: string, known: BranchRules): Promise<BranchRules> {
  const [onBase, onOwn] = [await rulesFor(scope, base), await rulesFor(scope, OWN_BRANCH)];
  if (!onBase || !onOwn) {
    const requiredChecks = known.requiredChecks.filter((name) => !known.classicChecks?.includes(name));
    return { ...known, requiredChecks, obstacle: known.obstacle?.remedy === BYPASS ? known.obstacle : null };
  }
  const all = [...onBase, ...onOwn];
  const messages = all
    .filter(({ type }) => type === "commit_message_pattern")
    .map(({ parameters = {} }) => describePattern(parameters));
  return {
    requiredChecks: onBase
      .flatMap(({ parameters }) => parameters?.required_status_checks ?? [])
      .map(({ context }) => context),
    otherRequirements: otherRequirementsIn(onBase),
    requiredApprovals:
      Math.max(0, ...onBase.map(({ parameters }) => parameters?.required_approving_review_count ?? 0)) || undefined,
    mergeQueue: onBase.some(({ type }) => type === "merge_queue"),
    signedCommits: all.some(({ type }) => type === "required_signatures"),
    commitMessages: [...new Set(messages)],
    noForcePush: await findForcePushRule(scope, onOwn),
    obstacle: await findObstacle(scope, onBase, onOwn, known),
  };
}

/** Only a sure answer changes what is known. */
async function fetchRules(scope: RepoScope, base: string, known: BranchRules): Promise<BranchRules> {
  const { api, root, repo } = scope;
  const asking = unlessGone(api.get<BranchJson>(`${root}/branches/${branchPath(base)}`));
  // A 403 does not say whether the branch is there.
  const answer = await unless(
    [403],
    asking.then((branch) => ({ branch })),
  );
  const branch = answer?.branch;
  const rules = await fromRulesets(scope, base, known);
  const classic = branch?.protection?.required_status_checks;
  const classicChecks = branch
    ? (classic?.enforcement_level !== "off" && classic?.contexts) || []
    : (known.classicChecks ?? []);
  // A default branch cannot be deleted, so it is missing only from an empty repository.
  const hasBeenSeen = base === repo.defaultBranch && known.classicChecks !== undefined;
  const missing = { detail: `${repo.fullName} has no branch ${base}.`, remedy: "Push it, or choose another base." };
  return {
    requiredChecks: [...new Set([...rules.requiredChecks, ...classicChecks])],
    classicChecks: branch ? classicChecks : known.classicChecks,
    otherRequirements: rules.otherRequirements,
    requiredApprovals: rules.requiredApprovals,
    mergeQueue: rules.mergeQueue,
    signedCommits: rules.signedCommits,
    commitMessages: rules.commitMessages,
    noForcePush: rules.noForcePush,
    obstacle: branch || hasBeenSeen || !answer ? rules.obstacle : missing,
  };
}

const cardsBases = ({ context }: RepoScope, repo: Repo): string[] =>
  context.store.cards.unfinishedIn(repo.id).map((card) => baseOf(repo, card));

const basesInUse = (scope: RepoScope, repo: Repo): Set<string> =>
  new Set([repo.defaultBranch, ...cardsBases(scope, repo)]);

/** The newest are kept though no card uses them, since one may be about to. */
function stillNeeded(scope: RepoScope, repo: Repo): Repo["rules"] {
  const inUse = basesInUse(scope, repo);
  const newest = repo.rules.slice(-SPARE_BASES);
  return repo.rules.filter(
    (each) => inUse.has(each.branch) || each.requiredChecks.includes(OWN_CHECK) || newest.includes(each),
  );
}

/** A check that is required from now on may have reported long ago, and the App's own may be missing. */
function rereadPulls(scope: RepoScope, base: string, needOwnCheck: PullJson[]): void {
  const repoId = scope.repo.id;
  for (const card of scope.context.store.cards.unfinishedIn(repoId)) {
    if (card.pullNumber !== null && baseOf(scope.repo, card) === base)
      requestRead(scope, { read: "checks", repoId, number: card.pullNumber });
  }
  for (const { number } of needOwnCheck) requestRead(scope, { read: "pull", repoId, number, tries: 0 });
}

/** Null means the default branch. */
export async function readRules(scope: RepoScope, base: string | null): Promise<RepoScope> {
  const { context, api, root } = scope;
  const stored = (): Repo => context.store.repos.get(scope.repo.id) ?? scope.repo;
  const branch = baseOf(scope.repo, { base });
  if (!isBranchName(branch)) return scope;
  const rules = { branch, ...(await fetchRules(scope, branch, rulesOn(stored(), branch))) };
  const required = rulesOn(stored(), branch).requiredChecks;
  const added = rules.requiredChecks.filter((name) => !required.includes(name));
  const pulls = added.includes(OWN_CHECK) ? await api.list<PullJson>(`${root}/pulls`, { base: branch }) : [];
  return context.store.transaction(() => {
    const known = stored();
    if (known.rules.some((each) => JSON.stringify(each) === JSON.stringify(rules))) return { ...scope, repo: known };
    const repo = { ...known, rules: [...stillNeeded(scope, known).filter((each) => each.branch !== branch), rules] };
    saveRepo(context, repo);
    if (String(required) !== String(rules.requiredChecks)) rereadPulls(scope, branch, pulls);
    return { ...scope, repo };
  });
}

/** No webhook that the App may have tells of a change to the rules. */
export async function refreshRules(given: RepoScope): Promise<RepoScope> {
  const { context, repo } = given;
  const last = context.store.repoReads.get(repo.id)?.rulesAt ?? -Infinity;
  let scope = given;
  if (context.clock.now() - last < RULES_LIFE_MS) return scope;
  const requiring = repo.rules.filter(({ requiredChecks }) => requiredChecks.includes(OWN_CHECK));
  for (const branch of new Set([...basesInUse(scope, repo), ...requiring.map((rules) => rules.branch)])) {
    scope = await readRules(scope, branch);
  }
  context.store.repoReads.put({ repoId: repo.id, rulesAt: context.clock.now() });
  return scope;
}

/** Someone may have removed what stood in the way. */
export async function rereadObstacles(scope: RepoScope): Promise<void> {
  if (!scope.repo.rules.some(({ obstacle }) => obstacle)) return;
  const bases = new Set(cardsBases(scope, scope.repo));
  for (const { branch, obstacle } of scope.repo.rules)
    if (obstacle && bases.has(branch)) await readRules(scope, branch);
}
