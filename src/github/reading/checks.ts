import { stripVTControlCharacters } from "node:util";
import { GITHUB } from "../../core/actors.js";
import { apply } from "../../core/apply.js";
import type { Check, CheckFacts } from "../../core/facts.js";
import { isNewFailure } from "../../core/feedback/head.js";
import { hasOpenPull, isFinished } from "../../core/lanes.js";
import type { Card } from "../../core/model.js";
import { checksOf } from "../../core/pulls/readiness.js";
import { baseOf } from "../../core/pulls/rules.js";
import { clip } from "../../core/text.js";
import { unless } from "../client/errors.js";
import type { CheckRunJson, Schemas } from "../payloads.js";
import { branchPath, type RepoScope } from "../scope.js";
import { readRules } from "./rules.js";

const FAILED = ["failure", "timed_out", "startup_failure", "error"];
const PASSED = ["success", "neutral", "skipped"];
/** A report is extra: a log that has expired, or may not be read, still leaves the failure. */
const UNREADABLE = [403, 404, 410];
const LOG_WINDOW = 256 * 1024;
const LOG_LINES = 80;
const PART_CHARACTERS = 12_000;

export const stateOf = (conclusion: string | null): CheckFacts["state"] =>
  FAILED.includes(conclusion ?? "") ? "failed" : PASSED.includes(conclusion ?? "") ? "passed" : "pending";

/** The lines that lead up to the last error. What follows it is the runner cleaning up. */
async function endOfLog({ api, root }: RepoScope, jobId: number): Promise<string> {
  const log = await unless(UNREADABLE, api.stream(`${root}/actions/jobs/${jobId}/logs`));
  let tail = "";
  for await (const text of log?.pipeThrough(new TextDecoderStream()) ?? []) tail = (tail + text).slice(-LOG_WINDOW);
  const lines = tail.trimEnd().split(/\r?\n/);
  const end = lines.findLastIndex((line) => line.includes("##[error]")) + 1 || lines.length;
  const shown = lines
    .slice(Math.max(0, end - LOG_LINES), end)
    .map((line) => line.replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z /, ""));
  return stripVTControlCharacters(shown.join("\n").slice(-PART_CHARACTERS));
}

async function reportOn(scope: RepoScope, { id, output, app }: CheckRunJson): Promise<string> {
  const path = `${scope.root}/check-runs/${id}/annotations`;
  const annotations = output?.annotations_count
    ? await unless(UNREADABLE, scope.api.get<Schemas["check-annotation"][]>(path))
    : null;
  const notes = (annotations ?? []).map(
    (note) => `${note.path}:${note.start_line}: ${note.annotation_level}: ${note.message}`,
  );
  const log = app?.slug === "github-actions" ? await endOfLog(scope, id) : "";
  const parts = [output?.title, output?.summary, output?.text, notes.join("\n")].map((part) =>
    clip(part ?? "", PART_CHARACTERS),
  );
  return [...parts, log && `The end of its log:\n${log}`].filter(Boolean).join("\n\n");
}

type Listed = Check & { report(): Promise<string> };

/** The latest of each check and status on a commit or branch, but for the App's own. */
async function listChecks(scope: RepoScope, ref: string): Promise<Listed[]> {
  const { api, root } = scope;
  const runs = await api.list<CheckRunJson>(`${root}/commits/${ref}/check-runs`, {}, "check_runs");
  const statuses = await api.list<Schemas["simple-commit-status"]>(`${root}/commits/${ref}/status`, {}, "statuses");
  const others = runs.filter((run) => run.app?.id !== scope.appId).sort((a, b) => a.id - b.id);
  const latest = new Map(others.map((run) => [`run:${run.check_suite?.id}:${run.name}`, run]));
  return [
    ...statuses.map(({ context: name, state, description, target_url }) => ({
      identity: `status:${name}`,
      name,
      state: stateOf(state),
      report: async () => [description, target_url].filter(Boolean).join("\n"),
    })),
    ...[...latest].map(([identity, run]) => ({
      identity,
      name: run.name,
      state: stateOf(run.conclusion),
      report: () => reportOn(scope, run),
    })),
  ];
}

/** Reads the checks and statuses of the card's head as they are now. */
export async function readChecks(scope: RepoScope, card: Card): Promise<void> {
  const { context, repo } = scope;
  const { head, base } = card;
  if (head === null || !hasOpenPull(card) || isFinished(card)) return;
  const listed = await listChecks(scope, head);
  const isNew = (check: Check): boolean => isNewFailure(context, card, check);
  const { failed, inherited } = checksOf(card);
  const isUnknown = (check: Check): boolean =>
    check.state === "failed" && ![...failed, ...inherited].includes(check.name) && isNew(check);
  // A run is about to be paid for, and the rules may have changed.
  if (listed.some(isUnknown)) await readRules(scope, base);
  const onBase = listed.some(isNew) ? await listChecks(scope, branchPath(baseOf(repo, card))) : [];

  const checks: CheckFacts[] = [];
  for (const { report, ...check } of listed) {
    const failsOnBase = isNew(check) && onBase.some(({ name, state }) => name === check.name && state === "failed");
    checks.push({ ...check, failsOnBase, report: isNew(check) && !failsOnBase ? await report() : "" });
  }
  apply(context, GITHUB, card.id, { name: "checks_read", head, checks });
}
