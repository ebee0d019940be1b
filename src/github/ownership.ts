/** A board marks a conversation as its own with a hidden note in a comment, or in its pull request's description. */

import { apply } from "../core/door/apply.js";
import { GITHUB } from "../core/model/actors.js";
import type { Card } from "../core/model/card.js";
import { isFinished } from "../core/model/lanes.js";
import type { CardMessage } from "../core/model/outbox.js";
import { hasOpenPull, loadCard } from "../core/rules/cards/lookups.js";
import { boardIdentity, type OwnershipMark, ownerBy } from "../core/rules/cards/ownership.js";
import { ownerOf } from "../core/rules/repos/owners.js";
import { isLockedOut, NotYet, unless, unlessGone } from "./client/errors.js";
import type { CommentJson, PullJson, User } from "./payloads.js";
import { requestRead, wholeOf } from "./read-requests.js";
import { readPull } from "./reading/pulls.js";
import { conversationIn, type RepoScope } from "./scope.js";
import { listPosts } from "./timeline/posts.js";
import { findMarked, notesIn } from "./writing/markers.js";
import { listComments } from "./writing/repeats.js";
import { cardLink } from "./writing/wording.js";
import { type Attempt, postComment } from "./writing/writes.js";

type Marked = { user: User; body?: string | null };

export const ownershipNote = ({ context }: RepoScope, isTakeover = false): string =>
  `${isTakeover ? "takeover" : "claim"}:${boardIdentity(context)}`;

export const marksIn = (scope: RepoScope, post: Marked): OwnershipMark[] => [
  ...notesIn(scope, post, "claim").map((board) => ({ board, isTakeover: false })),
  ...notesIn(scope, post, "takeover").map((board) => ({ board, isTakeover: true })),
];

const ownerIn = (scope: RepoScope, posts: Marked[]): string | undefined =>
  ownerBy(posts.flatMap((post) => marksIn(scope, post)));

export const isOwn = (scope: RepoScope, posts: Marked[]): boolean =>
  ownerIn(scope, posts) === boardIdentity(scope.context);

export const isOthers = (scope: RepoScope, posts: Marked[]): boolean =>
  ![undefined, boardIdentity(scope.context)].includes(ownerIn(scope, posts));

/** Each board posts its mark and then reads them all, so two that post at once agree on who was first. */
export async function settleOwnership(
  scope: RepoScope,
  card: Card,
  message: CardMessage & { kind: "ownership" },
  attempt: Attempt,
): Promise<void> {
  const { context, api, root, repo } = scope;
  const { number, isTakeover } = message;
  if (card.ownership !== "asked") return;
  const isPull = context.store.tenures.in(repo.id, number).some((tenure) => tenure.isPull);
  const pull = isPull ? [await api.get<PullJson>(`${root}/pulls/${number}`)] : [];
  const list = (): Promise<CommentJson[]> => api.list(`${root}/issues/${number}/comments`);
  let comments = await listComments(scope, number, attempt);
  // Markers can repeat between boards, and the loser must not delete the winner's mark.
  const isOurs = (post: Marked): boolean => marksIn(scope, post).some(({ board }) => board === boardIdentity(context));
  const findOwn = (): CommentJson | undefined => findMarked(scope, comments.filter(isOurs), attempt.key);
  const isWanted = !isFinished(card) && (isTakeover || !isOthers(scope, [...pull, ...comments]));
  if (isWanted && !findOwn() && !context.store.ownershipComments.get(repo.id, attempt.key)) {
    const text = `${isTakeover ? "Taken over" : "On the board"} as ${cardLink(scope, card)}.`;
    const posting = postComment(scope, number, text, { ...attempt, begun: false }, [ownershipNote(scope, isTakeover)]);
    // No other board can post in a locked conversation either.
    const id = await posting.catch((error: unknown) => (isLockedOut(error) ? null : Promise.reject(error)));
    if (id !== null) context.store.ownershipComments.put({ repoId: repo.id, marker: attempt.key, commentId: id });
    comments = await list();
  }
  const own = findOwn();
  const postedId = context.store.ownershipComments.get(repo.id, attempt.key)?.commentId;
  // A list that lags may lack an earlier mark too.
  if (!own && postedId && (await unlessGone(api.get(`${root}/issues/comments/${postedId}`))))
    throw new NotYet("GitHub does not list the board's claim yet.");
  const isLost = isOthers(scope, [...pull, ...comments]);
  if (isLost && own) await unless([403, 404], api.send("DELETE", `${root}/issues/comments/${own.id}`));
  context.store.transaction(() => {
    apply(context, GITHUB, card.id, {
      name: "ownership_read",
      ownership: isLost ? "lost" : isTakeover || isPull ? "restored" : "held",
    });
    if (isTakeover || isPull) requestRead(scope, wholeOf(conversationIn(scope, number, isPull)));
  });
}

/** Gives the card up if another board has taken it over in these posts, which are all of one conversation. */
export function heedTakeover(scope: RepoScope, card: Card | undefined, posts: Marked[]): void {
  const isTaken = posts.some((post) => notesIn(scope, post, "takeover").length > 0) && isOthers(scope, posts);
  if (card && isTaken && (card.ownership === "held" || card.ownership === "restored"))
    apply(scope.context, GITHUB, card.id, { name: "ownership_read", ownership: "lost" });
}

/** After a restore or a takeover: finds the pull request and the answers that the board does not know of. */
export async function catchUpWith(scope: RepoScope, given: Card | undefined): Promise<void> {
  if (given?.ownership !== "restored") return;
  const { context, api, root, repo } = scope;
  const plan = given.planId === null ? undefined : loadCard(context, given.planId);
  // A revision of the plan may be answered here, and must be the step's by then.
  if (plan?.ownership === "restored" && plan.repoId === given.repoId && !isFinished(plan))
    throw new NotYet("The board first reads what it has missed on the plan.");
  const query = { head: `${ownerOf(repo)}:${given.branch}`, state: "all" };
  const pulls = hasOpenPull(context, given) || !given.branch ? [] : await api.list<PullJson>(`${root}/pulls`, query);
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
