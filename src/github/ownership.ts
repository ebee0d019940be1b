/** Which board has a conversation, and what one that was away has missed there. */

import { apply } from "../core/door/apply.js";
import { GITHUB } from "../core/model/actors.js";
import type { Card } from "../core/model/card.js";
import { isFinished } from "../core/model/lanes.js";
import type { OwnershipRequest } from "../core/model/outbox.js";
import { hasOpenPull, loadCard } from "../core/rules/cards/lookups.js";
import { isLockedOut, NotYet, unless, unlessGone } from "./client/errors.js";
import type { CommentJson, PullJson } from "./payloads.js";
import { requestRead, wholeOf } from "./read-requests.js";
import { readPull } from "./reading/pulls.js";
import { conversationIn, type RepoScope } from "./scope.js";
import { listPosts } from "./timeline/posts.js";
import { isOthers, isOwn, type Marked, ownMarkIn } from "./writing/claims.js";
import { notesIn } from "./writing/markers.js";
import { listComments, pullsFrom } from "./writing/repeats.js";
import { endFormerStatuses, noteOwnStatus, postNewStatus } from "./writing/status.js";

/** A list that lacks the board's own comment may lack an earlier mark too. */
async function listWithOwn(scope: RepoScope, number: number, begun: boolean): Promise<CommentJson[]> {
  const { context, api, root, repo } = scope;
  const comments = await listComments(scope, number, { begun });
  const ownId = context.store.statusComments.get(repo.id, number)?.commentId;
  const isUnlisted = ownId !== undefined && comments.every(({ id }) => id !== ownId);
  if (isUnlisted && (await unlessGone(api.get(`${root}/issues/comments/${ownId}`))))
    throw new NotYet("GitHub does not list the board's claim yet.");
  return comments;
}

/** Returns the comments as they are afterwards. */
async function postMark(scope: RepoScope, card: Card, number: number, isTakeover: boolean): Promise<CommentJson[]> {
  // No other board can post in a locked conversation either.
  await postNewStatus(scope, card, number, isTakeover).catch((error: unknown) =>
    isLockedOut(error) ? null : Promise.reject(error),
  );
  return listWithOwn(scope, number, false);
}

/** Left with the other board, the issue would lose this one the card again when it is next read. */
async function takeIssueToo(scope: RepoScope, card: Card, issue: number, begun: boolean): Promise<void> {
  const listed = await listWithOwn(scope, issue, begun);
  const comments = isOthers(scope, listed) ? await postMark(scope, card, issue, true) : listed;
  if (!isOwn(scope, comments)) return;
  noteOwnStatus(scope, issue, comments);
  await endFormerStatuses(scope, comments);
}

/** Each board posts its mark and then reads them all, so two that post at once agree on who was first. */
export async function settleOwnership(
  scope: RepoScope,
  card: Card,
  { number, isTakeover }: OwnershipRequest,
  begun: boolean,
): Promise<void> {
  const { context, api, root, repo } = scope;
  if (card.ownership !== "asked") return;
  const isPull = context.store.tenures.in(repo.id, number).some((tenure) => tenure.isPull);
  if (isTakeover && isPull && card.issue !== null && !isFinished(card))
    await unlessGone(takeIssueToo(scope, card, card.issue, begun));
  const pull = isPull ? [await api.get<PullJson>(`${root}/pulls/${number}`)] : [];
  let comments = await listWithOwn(scope, number, begun);
  const marked = (): Marked[] => [...pull, ...comments];
  if (!isFinished(card) && (isOthers(scope, marked()) ? isTakeover : !isOwn(scope, marked()))) {
    comments = await postMark(scope, card, number, isTakeover);
  }
  const isLost = isOthers(scope, marked());
  const own = isLost && comments.findLast((comment) => ownMarkIn(scope, comment));
  if (own) await unless([403, 404], api.send("DELETE", `${root}/issues/comments/${own.id}`));
  if (isTakeover && !isLost) await endFormerStatuses(scope, comments);
  context.store.transaction(() => {
    if (isLost) context.store.statusComments.remove(repo.id, number);
    else noteOwnStatus(scope, number, comments);
    apply(context, GITHUB, card.id, {
      name: "ownership_read",
      ownership: isLost ? "lost" : isTakeover || isPull ? "restored" : "held",
      asked: { number, isTakeover },
    });
    if (isTakeover || isPull) requestRead(scope, wholeOf(conversationIn(scope, number, isPull)));
  });
}

/** Gives the card up if another board has taken it over in these posts, which are all of one conversation. */
export function heedTakeover(scope: RepoScope, card: Card | undefined, posts: Marked[]): void {
  const isTaken = posts.some((post) => notesIn(scope, post, "takeover").length > 0) && isOthers(scope, posts);
  if (!card || !isTaken || (card.ownership !== "held" && card.ownership !== "restored")) return;
  apply(scope.context, GITHUB, card.id, { name: "ownership_read", ownership: "lost" });
}

/** After a restore or a takeover: finds the pull request and the answers that the board does not know of. */
export async function catchUpWith(scope: RepoScope, given: Card | undefined): Promise<void> {
  if (given?.ownership !== "restored") return;
  const { context, repo } = scope;
  const plan = given.planId === null ? undefined : loadCard(context, given.planId);
  // A revision of the plan may be answered here, and must be the step's by then.
  if (plan?.ownership === "restored" && plan.repoId === given.repoId && !isFinished(plan))
    throw new NotYet("The board first reads what it has missed on the plan.");
  const pulls = hasOpenPull(context, given) || !given.branch ? [] : await pullsFrom(scope, given.branch);
  for (const { number } of pulls.reverse()) await readPull(scope, number);
  const { id, issue, pullNumber } = loadCard(context, given.id);
  const posts = [
    ...((issue !== null && (await unlessGone(listPosts(scope, conversationIn(scope, issue, false))))) || []),
    ...((pullNumber !== null && (await unlessGone(listPosts(scope, conversationIn(scope, pullNumber, true))))) || []),
  ];
  const notes = posts.flatMap((post) => notesIn(scope, post, "answers"));
  const ofPlan = plan?.issue ? context.store.facts.postsIn(repo.id, plan.issue) : [];
  const answered = [
    ...posts.filter((post) => post.isAnswered),
    ...ofPlan.filter(({ key, version }) => notes.includes(`${key}@${version}`)),
  ].map(({ key }) => key);
  apply(context, GITHUB, id, { name: "caught_up", answered });
}
