/** Pushes an author's work and opens its pull request. Any step may be repeated after a crash. */

import { apply } from "../../core/door/apply.js";
import { finishPublishing } from "../../core/door/run-reports.js";
import { retakeFacts } from "../../core/intake/take-facts.js";
import { GITHUB, RUN } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { openPullOf, pullOf } from "../../core/rules/cards/lookups.js";
import { notify } from "../../core/rules/cards/messages.js";
import { baseOf } from "../../core/rules/pulls/rules.js";
import { stackingOf } from "../../core/rules/pulls/stacking.js";
import { cardBelow, dueBaseOf } from "../../core/rules/pulls/stacks.js";
import { wantsDraft } from "../../core/rules/runs/author-end.js";
import { type Publishing, publishingOf } from "../../core/rules/runs/publishing.js";
import { onGitHubsClock } from "../../core/rules/timeline/moments.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { tidy } from "../../core/text/plain.js";
import { NotYet, retried, saysArchived, statusOf, unless, unlessGone } from "../client/errors.js";
import { branchOf } from "../origin/branch.js";
import type { PullJson } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { isWriterOrApp } from "../reading/access.js";
import { factsOf, readPull, readPullJson } from "../reading/pulls.js";
import { readIssueState, readWholePull } from "../reconcile/conversation.js";
import { branchPath, conversationIn, isApp, type RepoScope } from "../scope.js";
import { follow } from "../timeline/follow.js";
import { readLastComments } from "../timeline/history.js";
import { ownershipNote } from "./claims.js";
import { voiceOf } from "./command-answers.js";
import { describePull, redescribePull } from "./description.js";
import { findMarked, marked } from "./markers.js";
import { turnOffAutoMerge } from "./pull-state.js";
import { mayLag, pullsFrom } from "./repeats.js";
import type { Attempt } from "./writes.js";

/** One that an earlier attempt or a writer has opened on the branch already. */
async function findPull(scope: RepoScope, card: Card, key: string): Promise<PullJson | undefined> {
  const pulls = await pullsFrom(scope, card.branch);
  const open = pulls.find(({ state }) => state === "open");
  return open && (await isWriterOrApp(scope, open.user)) ? open : findMarked(scope, pulls, key);
}

const heldRef = ({ id }: Card): string => `refs/kanbounce/held/k${id}`;

export async function unshow(scope: RepoScope, card: Card): Promise<void> {
  if (isFinished(card)) await retried(scope.pusher.unshow(branchOf(scope, card), heldRef(card)));
}

/** Puts the work where a writer can read it. No CI starts for a ref that is neither a branch nor a tag. */
async function showForAllowing(scope: RepoScope, { card, run, work }: Publishing): Promise<void> {
  const { context, repo } = scope;
  const shown = await retried(scope.pusher.show(branchOf(scope, card), work, heldRef(card)));
  if (shown.kind !== "pushed") {
    finishPublishing(context, run.id, shown);
    return;
  }
  const url = `${repo.url}/compare/${work.onto ?? branchPath(baseOf(repo, card))}...${work.commit}`;
  apply(context, RUN, card.id, { name: "work_shown", runId: run.id, url });
}

/** Null if its base is gone. */
async function openPull(
  scope: RepoScope,
  { card, run }: Publishing,
  { key, begun }: Attempt,
): Promise<PullJson | null> {
  const earlier = begun ? await findPull(scope, card, key) : undefined;
  if (earlier) return earlier;
  const { title, body } = describePull(scope, card, run);
  const fields = {
    title,
    body: marked(body, key, [ownershipNote(scope)]),
    head: card.branch,
    base: baseOf(scope.repo, card),
  };
  const create = (draft: boolean): Promise<PullJson> =>
    scope.api.send("POST", `${scope.root}/pulls`, { ...fields, draft });
  try {
    // Some plans have no drafts in private repositories.
    return (wantsDraft(scope.context, card) && (await unless([422], create(true)))) || (await create(false));
  } catch (error) {
    if (statusOf(error) !== 422) throw error;
    const existing = await findPull(scope, card, key);
    if (existing) return existing;
    if (await unlessGone(scope.api.get(`${scope.root}/branches/${branchPath(fields.base)}`))) throw error;
    return null;
  }
}

/** The branch that a new pull request is for may have been merged and deleted. */
async function readPullBelow(scope: RepoScope, card: Card | undefined): Promise<void> {
  const below = card && cardBelow(scope.context, card);
  const pull = below && openPullOf(scope.context, below);
  if (pull) await readPullJson(scope, pull.number);
}

/** Returns the id of its newest comment. */
async function readIssueOnceMore(scope: RepoScope, number: number): Promise<number | null> {
  const where = conversationIn(scope, number, false);
  const last = await unlessGone(readLastComments(scope, where));
  await follow(scope, where, last?.copies);
  return last?.newest ?? null;
}

/** The board is asked again after each call to GitHub, since the run may be ended at any of them. */
async function pushAndOpen(scope: RepoScope, runId: number, attempt: Attempt): Promise<void> {
  const { context, repo } = scope;
  const now = (): Publishing | null => publishingOf(context, runId);
  const card = now()?.card;
  const [known, issue] = [card && pullOf(context, card), card?.issue ?? null];
  // The card may have been cancelled meanwhile.
  if (card?.ownership === "restored") throw new NotYet("The board first reads what it has missed.");
  // A closed pull request is about to be replaced, and nothing may be left unread on it.
  if (known?.state === "closed") await readWholePull(scope, known.number);
  const latest = known && now() ? await readPullJson(scope, known.number) : null;
  if (latest?.state !== "open") await readPullBelow(scope, now()?.card);
  // A new pull request would say that it closes the issue.
  if (latest?.state !== "open" && issue !== null && now()) await readIssueState(scope, issue);

  const before = now();
  if (before?.step === "show") return showForAllowing(scope, before);
  if (before?.step !== "push") return;
  const open = latest?.state === "open" ? latest : null;
  if (open && before.isNew) await turnOffAutoMerge(scope, before.card, open, runId);
  // Before the push, which is slow, so that no edit of a person's can come between the reading and this.
  if (open) await redescribePull(scope, before.card, before.run, open);
  if (!now()) return;

  const stacking = stackingOf(context, before.card);
  const branch = branchOf(scope, { ...before.card, base: dueBaseOf(context, before.card) });
  const push = await retried(scope.pusher.push(branch, before.work, stacking));
  if (push.kind === "refused" && saysArchived(push.reason)) throw new NotYet(push.reason);
  // The pull request may have joined a queue since it was read, or one that no ruleset tells of.
  if (push.kind === "refused" && open) await readPull(scope, open.number, { queued: false });
  const after = now();
  if (push.kind === "refused" && after?.step === "wait") return;
  const opens = push.kind === "pushed" && after?.needsPull;
  const opened = opens ? await openPull(scope, after, attempt) : undefined;
  if (after && opened === null) {
    const reason = `The base branch ${baseOf(repo, after.card)} does not exist.`;
    return void finishPublishing(context, runId, { kind: "refused", reason });
  }
  const isAsWritten = opened && !attempt.begun && isApp(scope, opened.user) && opened.updated_at === opened.created_at;
  const pull = opened
    ? { ...factsOf(scope, opened), ...(isAsWritten && { ownDescription: tidy(opened.body ?? "") }) }
    : undefined;
  // The conversation has moved, in this attempt or an earlier one, and nothing may be left unread on the issue.
  const mayHaveMoved = attempt.begun || known?.state !== "open";
  const newestComment = mayHaveMoved && issue !== null && now() ? await readIssueOnceMore(scope, issue) : null;
  context.store.transaction(() => {
    finishPublishing(context, runId, push, pull);
    if (newestComment !== null) apply(context, GITHUB, before.card.id, { name: "issue_read", newestComment });
    retakeFacts(context, repo, voiceOf(scope));
    // Someone may have turned it on since it was read.
    if (push.kind === "pushed" && open && before.isNew) notify(context, before.card, { kind: "auto_merge_off", runId });
    // Checks start with the push, and may have ended while there was no pull request to heed them.
    if (pull) requestRead(scope, { read: "checks", repoId: repo.id, number: pull.number });
  });
}

/** An earlier attempt may have opened a pull request for a run that has been ended since, and lost GitHub's answer. */
async function reportUnheardPull(scope: RepoScope, runId: number, key: string): Promise<void> {
  const { context, api, root } = scope;
  const run = context.store.runs.get(runId);
  if (!run?.endedAt || run.state === "succeeded") return;
  const pull = findMarked(scope, await api.list<PullJson>(`${root}/pulls`), key);
  if (pull) {
    if (holderOf(context, conversationIn(scope, pull.number, true))) return;
    return void finishPublishing(context, runId, { kind: "pushed", head: pull.head.sha }, factsOf(scope, pull));
  }
  // While the card keeps its branch, polling finds one that the list lacks.
  const hasMovedOn = (context.store.events.last(run.cardId, "pr_linked")?.at ?? 0) >= run.startedAt;
  if (hasMovedOn && mayLag(scope, onGitHubsClock(context, run.endedAt).at))
    throw new NotYet("GitHub may not list the pull request of an earlier run yet.");
}

export async function publish(scope: RepoScope, runId: number, attempt: Attempt): Promise<void> {
  await pushAndOpen(scope, runId, attempt);
  if (attempt.begun) await reportUnheardPull(scope, runId, attempt.key);
}
