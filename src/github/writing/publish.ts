/** Pushes an author's work and opens its pull request. Any step may be repeated after a crash. */

import { loadCard, settingsOf } from "../../core/context.js";
import { editCard } from "../../core/edit.js";
import { messageOf } from "../../core/errors.js";
import { mergeQueueHold } from "../../core/holds.js";
import { hasOpenPull } from "../../core/lanes.js";
import type { Card, Run, Work } from "../../core/model.js";
import { awaitAllowing, needsAllowing } from "../../core/pulls/gate.js";
import { linkPull, observePull } from "../../core/pulls/life.js";
import { baseOf } from "../../core/pulls/rules.js";
import { finishPublishing } from "../../core/runs/reports.js";
import { NotYet, statusOf, unless, unlessGone } from "../client/errors.js";
import { branchOf } from "../origin/branch.js";
import type { PullJson } from "../payloads.js";
import { requestRead, streamOf } from "../read-requests.js";
import { isWriter } from "../reading/access.js";
import { factsOf, readPull, readPullJson } from "../reading/pulls.js";
import { readIssueComments, readWholePull } from "../reconcile/conversation.js";
import { branchPath, isApp, type RepoScope } from "../scope.js";
import { describePull, redescribePull } from "./description.js";
import { findMarked, marked } from "./markers.js";
import { turnOffAutoMerge } from "./pull-state.js";
import type { Attempt } from "./writes.js";

/** One that an earlier attempt or a writer has opened on the branch already. */
async function findPull(scope: RepoScope, card: Card, key: string): Promise<PullJson | undefined> {
  const head = `${scope.repo.fullName.split("/")[0]}:${card.branch}`;
  const pulls = await scope.api.list<PullJson>(`${scope.root}/pulls`, { head, state: "all" });
  const open = pulls.find(({ state }) => state === "open");
  return open && (isApp(scope, open.user) || (await isWriter(scope, open.user))) ? open : findMarked(scope, pulls, key);
}

const readExclusively = (scope: RepoScope, number: number, read: typeof readWholePull): Promise<void> =>
  scope.readers.run(streamOf(scope.repo.id, number), () => read(scope, number));

/** With no reviewer, there is nobody to agree with. */
const wantsDraft = ({ context, repo }: RepoScope, card: Card): boolean =>
  settingsOf(context, repo).draft && card.reviewer !== null;

/** Git's own errors are all worth another try, since a refusal comes back as an outcome. */
const retried = <T>(push: Promise<T>): Promise<T> =>
  push.catch((error: unknown) => {
    throw error instanceof NotYet ? error : new NotYet(`The push failed: ${messageOf(error)}`);
  });

/** Puts the work where a writer can read it. No CI starts for a ref that is neither a branch nor a tag. */
async function showForAllowing(scope: RepoScope, card: Card, run: Run, work: Work): Promise<void> {
  const { context, repo } = scope;
  const shown = await retried(scope.pusher.show(branchOf(scope, card), work, `refs/kanbounce/held/k${card.id}`));
  if (shown.kind !== "pushed") {
    finishPublishing(context, run.id, shown);
    return;
  }
  const url = `${repo.url}/compare/${work.onto ?? branchPath(baseOf(repo, card))}...${work.commit}`;
  editCard(context, card.id, (current) => awaitAllowing(context, current, run, url));
}

async function openPull(scope: RepoScope, card: Card, run: Run, { key, begun }: Attempt): Promise<PullJson> {
  const earlier = begun ? await findPull(scope, card, key) : undefined;
  if (earlier) return earlier;
  const { title, body } = describePull(card, run);
  const fields = { title, body: marked(body, key), head: card.branch, base: baseOf(scope.repo, card) };
  const create = (draft: boolean): Promise<PullJson> =>
    scope.api.send("POST", `${scope.root}/pulls`, { ...fields, draft });
  try {
    // Some plans have no drafts in private repositories.
    return (wantsDraft(scope, card) && (await unless([422], create(true)))) || (await create(false));
  } catch (error) {
    const existing = statusOf(error) === 422 ? await findPull(scope, card, key) : undefined;
    if (!existing) throw error;
    return existing;
  }
}

export async function publish(scope: RepoScope, cardId: number, runId: number, attempt: Attempt): Promise<void> {
  const { context } = scope;
  const holdsClaim = (): boolean => context.store.runs.get(runId)?.state === "publishing";
  const { pull: known, issue } = loadCard(context, cardId);
  // A closed pull request is about to be replaced, and nothing may be left unheard on it.
  if (known?.state === "closed" && holdsClaim()) await readExclusively(scope, known.number, readWholePull);
  const latest = known && holdsClaim() ? await readPullJson(scope, known.number) : null;
  const run = context.store.runs.get(runId);
  if (!run?.work || !holdsClaim()) return;

  // Its allowing, or its leaving the queue, brings it here again.
  const before = loadCard(context, cardId);
  if (needsAllowing(before, run.work)) return showForAllowing(scope, before, run, run.work);
  if (mergeQueueHold(before) && run.work.commit !== run.work.onto) return;
  const open = latest?.state === "open" ? latest : null;
  if (open && run.work.commit !== run.work.onto) await turnOffAutoMerge(scope, before, open, runId);
  // Before the push, which is slow, so that no edit of a person's can come between the reading and this.
  if (open) await redescribePull(scope, before, run, open);
  if (!holdsClaim()) return;

  const push = await retried(scope.pusher.push(branchOf(scope, before), run.work));
  // It may have joined a queue since it was read, or one that no ruleset tells of.
  if (push.kind === "refused" && open) await readPull(scope, open.number, { queued: false });
  const card = loadCard(context, cardId);
  if (push.kind === "refused" && mergeQueueHold(card)) return;
  const wantsPull = push.kind === "pushed" && run.work.changed && !run.result?.blocked && !hasOpenPull(card);
  const pull = wantsPull && holdsClaim() ? factsOf(await openPull(scope, card, run, attempt)) : null;
  // The conversation has moved, in this attempt or an earlier one, and nothing may be left unheard on the issue.
  const mayHaveMoved = attempt.begun || known?.state !== "open";
  if (mayHaveMoved && issue !== null && holdsClaim())
    await unlessGone(readExclusively(scope, issue, readIssueComments));
  context.store.transaction(() => {
    if (pull) {
      editCard(context, cardId, (current) => {
        linkPull(context, current, pull);
        current.ownDraft = pull.draft && wantsDraft(scope, current);
      });
    }
    finishPublishing(context, runId, push);
    // Checks start with the push, and may have ended while there was no pull request to heed them.
    if (pull) requestRead(scope, { read: "checks", repoId: scope.repo.id, number: pull.number });
    // It was closed or merged before the App learned that it had been opened.
    if (pull && pull.state !== "open") editCard(context, cardId, (current) => observePull(context, current, pull));
  });
}
