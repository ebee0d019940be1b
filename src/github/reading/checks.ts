import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import type { Check, CheckFacts } from "../../core/model/github.js";
import { isFinished } from "../../core/model/lanes.js";
import { hasOpenPull } from "../../core/rules/cards/lookups.js";
import { isHeeded, isNewFailure } from "../../core/rules/feedback/head.js";
import { checksOf, othersRequired } from "../../core/rules/pulls/readiness.js";
import { baseOf } from "../../core/rules/pulls/rules.js";
import { unless } from "../client/errors.js";
import type { CheckRunJson, Schemas } from "../payloads.js";
import { branchPath, type RepoScope } from "../scope.js";
import { isActionsJob, reportOn, wordsOf } from "./check-reports.js";
import { readRules } from "./rules.js";

const FAILED = ["failure", "timed_out", "error"];
const SKIPPED = ["neutral", "skipped"];
const PASSED = ["success", ...SKIPPED];
const STUCK: Record<string, string> = {
  cancelled: "It was cancelled.",
  action_required: "It waits for an approval or another action.",
  waiting: "It waits for an approval.",
  stale: "GitHub gave it up as stale.",
  startup_failure: "Its workflow could not start.",
};
/** At the start of a message, since a project's own tests may speak of jobs too. */
const NEVER_STARTED =
  /^(?:\S{0,300}: \w+: )?((?:The )?job (?:was not (?:started|acquired)|.{0,60}while awaiting a runner).{0,300})/im;
const TIME_LIMIT = /exceeded the maximum execution time/i;

/** Takes a conclusion, or the status of what has none yet. */
export function stateOf(ending: string | null): CheckFacts["state"] {
  if (Object.hasOwn(STUCK, ending ?? "")) return "stuck";
  return FAILED.includes(ending ?? "") ? "failed" : PASSED.includes(ending ?? "") ? "passed" : "pending";
}

type Listed = Check & { report?(): Promise<string> };
type WorkflowRun = Schemas["workflow-run"];

const isTrouble = ({ state }: Pick<Check, "state">): boolean => state === "failed" || state === "stuck";

/** Actions ends a job as `cancelled` at its time limit, and as `failure` if it never started. Only its words tell. */
async function judge(scope: RepoScope, identity: string, run: CheckRunJson): Promise<Listed> {
  const ending = run.conclusion ?? run.status;
  const check = {
    identity,
    name: run.name,
    state: stateOf(ending),
    why: STUCK[ending],
    isSkipped: SKIPPED.includes(ending),
    jobId: isActionsJob(run) ? run.id : undefined,
  };
  if (!isTrouble(check)) return check;
  const words = await wordsOf(scope, run);
  const report = (): Promise<string> => reportOn(scope, run, words);
  const why = NEVER_STARTED.exec(words.join("\n"))?.[1];
  if (why) return { ...check, state: "stuck", why };
  return { ...check, ...(TIME_LIMIT.test(words.join("\n")) && { state: "failed" }), report };
}

/** Each trigger of a workflow makes a new suite, and only that of the newest run for an event counts. */
async function readWorkflowRuns(
  { api, root }: RepoScope,
  sha: string,
): Promise<{ newest: WorkflowRun[]; replaced: Set<unknown> }> {
  const listing = api.list<WorkflowRun>(`${root}/actions/runs`, { head_sha: sha }, "workflow_runs");
  const runs = ((await unless([403, 404], listing)) ?? [])
    .filter((run) => run.head_sha === sha)
    .sort((a, b) => a.id - b.id);
  const newest = [...new Map(runs.map((run) => [`${run.workflow_id} ${run.event}`, run])).values()];
  return { newest, replaced: new Set(runs.filter((run) => !newest.includes(run)).map((run) => run.check_suite_id)) };
}

/** The latest of each check and status on a commit or branch, but for the App's own. */
async function listChecks(scope: RepoScope, ref: string, required: string[] = []): Promise<Listed[]> {
  const { api, root } = scope;
  const runs = await api.list<CheckRunJson>(`${root}/commits/${ref}/check-runs`, {}, "check_runs");
  const statuses = await api.list<Schemas["simple-commit-status"]>(`${root}/commits/${ref}/status`, {}, "statuses");
  const others = runs.filter((run) => run.app?.id !== scope.appId).sort((a, b) => a.id - b.id);
  const listed: Listed[] = statuses.map(({ context: name, state, description, target_url }) => ({
    identity: `status:${name}`,
    name,
    state: stateOf(state),
    report: async () => [description, target_url].filter(Boolean).join("\n"),
  }));
  const troubled = others.find(
    (run) => isActionsJob(run) && isTrouble({ state: stateOf(run.conclusion ?? run.status) }),
  );
  const isMissing = required.some((name) => ![...listed, ...others].some((each) => each.name === name));
  const workflows = troubled || isMissing ? await readWorkflowRuns(scope, troubled?.head_sha ?? ref) : undefined;

  for (const [identity, run] of new Map(others.map((run) => [`run:${run.check_suite?.id}:${run.name}`, run]))) {
    const isReplaced = run.check_suite && workflows?.replaced.has(run.check_suite.id);
    listed.push(isReplaced ? { identity, name: run.name, state: "replaced" } : await judge(scope, identity, run));
  }
  for (const { id, name, status, conclusion, check_suite_id } of workflows?.newest ?? []) {
    const why = STUCK[conclusion ?? status ?? ""];
    if (why && others.every((run) => run.check_suite?.id !== check_suite_id))
      listed.push({ identity: `workflow:${id}`, name: name ?? "a workflow", state: "stuck", why });
  }
  return listed;
}

/** Whether a commit that is no card's fails a check that an author would be sent, and that its base does not fail. */
export async function hasOwnFailure(scope: RepoScope, head: string, base: string): Promise<boolean> {
  const failing = async (ref: string): Promise<string[]> =>
    (await listChecks(scope, ref)).filter(({ state }) => state === "failed").map(({ name }) => name);
  const failed = await failing(head);
  if (failed.length === 0) return false;
  await readRules(scope, base);
  const inherited = await failing(branchPath(base));
  return failed.some(
    (name) => !inherited.includes(name) && isHeeded(scope.context, { repoId: scope.repo.id, base }, name),
  );
}

/** Reads the checks and statuses of the card's head as they are now. */
export async function readChecks(scope: RepoScope, card: Card): Promise<void> {
  const { context, repo } = scope;
  const { head, base } = card;
  if (head === null || !hasOpenPull(context, card) || isFinished(card)) return;
  const listed = await listChecks(scope, head, othersRequired(context, card));
  const isNew = (check: Check): boolean => isNewFailure(context, card, check);
  const { failed, inherited } = checksOf(context, card);
  const isUnknown = (check: Check): boolean =>
    check.state === "failed" && ![...failed, ...inherited].includes(check.name) && isNew(check);
  // A run is about to be paid for, and the rules may have changed.
  if (listed.some(isUnknown)) await readRules(scope, base);
  const onBase = listed.some(isNew) ? await listChecks(scope, branchPath(baseOf(repo, card))) : [];

  const checks: CheckFacts[] = [];
  for (const { report, ...check } of listed) {
    const failsOnBase = isNew(check) && onBase.some(({ name, state }) => name === check.name && state === "failed");
    checks.push({ ...check, failsOnBase, report: isNew(check) && !failsOnBase ? await report?.() : "" });
  }
  apply(context, GITHUB, card.id, { name: "checks_read", head, checks });
}
