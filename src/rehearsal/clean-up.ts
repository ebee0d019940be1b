/** Removes what a rehearsal made. It asks GitHub what there is, since a write may have landed unseen. */

import { loadCard } from "../core/rules/cards/lookups.js";
import { messageOf } from "../core/tools/errors.js";
import type { IssueJson } from "../github/payloads.js";
import { branchPath, type RepoScope } from "../github/scope.js";
import { findMarked } from "../github/writing/markers.js";
import { pullFrom, tipOf } from "./lookups.js";
import type { Progress } from "./progress.js";
import { poll, within } from "./waiting.js";

/** Resolves to whether GitHub shows the thing gone. It is safe to repeat. */
type Removal = () => Promise<boolean>;

async function close({ api, root }: RepoScope, path: string, fields = {}): Promise<boolean> {
  await api.send("PATCH", `${root}/${path}`, { state: "closed", ...fields });
  return (await api.get<{ state: string }>(`${root}/${path}`)).state === "closed";
}

async function closeIssue(scope: RepoScope, { issue, key }: Progress): Promise<boolean> {
  const newest = (): Promise<IssueJson[]> => scope.api.get(`${scope.root}/issues`, { creator: `${scope.slug}[bot]` });
  const number = issue ?? findMarked(scope, await newest(), key)?.number;
  return number === undefined || close(scope, `issues/${number}`, { state_reason: "not_planned" });
}

async function deleteBranch(scope: RepoScope, branch: string): Promise<boolean> {
  if ((await tipOf(scope, branch)) === undefined) return true;
  await scope.api.send("DELETE", `${scope.root}/git/refs/heads/${branchPath(branch)}`);
  return (await tipOf(scope, branch)) === undefined;
}

/** A check that is not ended would seem to run for ever. */
async function endCheck({ api, root }: RepoScope, id: number): Promise<boolean> {
  const output = { title: "Rehearsal", summary: "The rehearsal is over." };
  await api.send("PATCH", `${root}/check-runs/${id}`, { status: "completed", conclusion: "neutral", output });
  return true;
}

function removalsFor(scope: RepoScope, progress: Progress): Map<string, Removal> {
  const { card, issue } = progress;
  const removals = new Map<string, Removal>();
  if (card) {
    const seen = progress.pull ?? loadCard(scope.context, card.id).pullNumber;
    removals.set(seen ? `the pull request #${seen}` : `any pull request from ${card.branch}`, async () => {
      const number = seen ?? (await pullFrom(scope, card.branch))?.number;
      return number === undefined || close(scope, `pulls/${number}`);
    });
    removals.set(`the branch ${card.branch}`, () => deleteBranch(scope, card.branch));
  }
  if (issue !== undefined)
    removals.set(issue ? `the issue #${issue}` : "the rehearsal's issue, if any", () => closeIssue(scope, progress));
  const check = card && scope.context.store.checkRuns.get(card.id);
  if (check?.open) removals.set("the running check", () => endCheck(scope, check.checkId));
  return removals;
}

/** Returns what is left, and why. Each thing has its share of `limitMs`, so none keeps the others from being tried. */
export async function cleanUp(progress: Progress, limitMs: number): Promise<string[]> {
  const removals = progress.scope ? [...removalsFor(progress.scope, progress)] : [];
  const left: string[] = [];
  for (const [thing, remove] of removals) {
    const signal = AbortSignal.timeout(Math.floor(limitMs / removals.length));
    progress.stage.trouble.passing = undefined;
    await within(signal, poll({ ...progress, signal }, remove)).catch((error: unknown) => {
      const late = progress.stage.trouble.passing ?? "GitHub did not confirm it in time.";
      left.push(`${thing}: ${signal.aborted ? late : messageOf(error)}`);
    });
  }
  return left;
}
