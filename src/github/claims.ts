/** Claims are hidden notes in the App's comments, and in the descriptions of its pull requests. */

import { apply } from "../core/door/apply.js";
import { GITHUB } from "../core/model/actors.js";
import type { Card } from "../core/model/card.js";
import { hasOpenPull, isFinished } from "../core/model/lanes.js";
import type { CardMessage } from "../core/model/outbox.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { type BoardClaim, boardIdentity, ownerBy } from "../core/rules/cards/ownership.js";
import { ownerOf } from "../core/rules/repos/owners.js";
import { isLockedOut, NotYet, unless, unlessGone } from "./client/errors.js";
import type { CommentJson, PullJson, User } from "./payloads.js";
import { requestRead, wholeOf } from "./read-requests.js";
import { listPosts } from "./reading/posts.js";
import { readPull } from "./reading/pulls.js";
import { conversationIn, type RepoScope } from "./scope.js";
import { findMarked, notesIn } from "./writing/markers.js";
import { listComments } from "./writing/repeats.js";
import { cardLink } from "./writing/wording.js";
import { type Attempt, postComment } from "./writing/writes.js";

type Marked = { user: User; body?: string | null };

export const claimNote = ({ context }: RepoScope, isTakeover = false): string =>
  `${isTakeover ? "takeover" : "claim"}:${boardIdentity(context)}`;

export const claimsIn = (scope: RepoScope, post: Marked): BoardClaim[] => [
  ...notesIn(scope, post, "claim").map((board) => ({ board, isTakeover: false })),
  ...notesIn(scope, post, "takeover").map((board) => ({ board, isTakeover: true })),
];

export const isOthers = (scope: RepoScope, posts: Marked[]): boolean =>
  ![undefined, boardIdentity(scope.context)].includes(ownerBy(posts.flatMap((post) => claimsIn(scope, post))));

/** Each board posts its claim and then reads them all, so two that post at once agree on who was first. */
export async function claim(
  scope: RepoScope,
  card: Card,
  message: CardMessage & { kind: "claim" },
  attempt: Attempt,
): Promise<void> {
  const { context, api, root, repo } = scope;
  const { number, isTakeover } = message;
  if (card.claim !== "asked") return;
  const isPull = number !== card.issue;
  const pull = isPull ? [await api.get<PullJson>(`${root}/pulls/${number}`)] : [];
  const list = (): Promise<CommentJson[]> => api.list(`${root}/issues/${number}/comments`);
  let comments = await listComments(scope, number, attempt);
  // Markers can repeat between boards, and the loser must not delete the winner's claim.
  const isOurs = (post: Marked): boolean => claimsIn(scope, post).some(({ board }) => board === boardIdentity(context));
  const findOwn = (): CommentJson | undefined => findMarked(scope, comments.filter(isOurs), attempt.key);
  const isWanted = !isFinished(card) && (isTakeover || !isOthers(scope, [...pull, ...comments]));
  if (isWanted && !findOwn() && !context.store.posts.get(repo.id, attempt.key)) {
    const text = `${isTakeover ? "Taken over" : "On the board"} as ${cardLink(scope, card)}.`;
    const posting = postComment(scope, number, text, { ...attempt, begun: false }, [claimNote(scope, isTakeover)]);
    // No other board can post in a locked conversation either.
    const id = await posting.catch((error: unknown) => (isLockedOut(error) ? null : Promise.reject(error)));
    if (id !== null) context.store.posts.put({ repoId: repo.id, key: attempt.key, version: String(id) });
    comments = await list();
  }
  const own = findOwn();
  const postedId = context.store.posts.get(repo.id, attempt.key)?.version;
  // A list that lags may lack an earlier claim too.
  if (!own && postedId && (await unlessGone(api.get(`${root}/issues/comments/${postedId}`))))
    throw new NotYet("GitHub does not list the board's claim yet.");
  const isLost = isOthers(scope, [...pull, ...comments]);
  if (isLost && own) await unless([403, 404], api.send("DELETE", `${root}/issues/comments/${own.id}`));
  context.store.transaction(() => {
    apply(context, GITHUB, card.id, {
      name: "claim_read",
      claim: isLost ? "lost" : isTakeover || isPull ? "restored" : "held",
    });
    if (isTakeover || isPull) requestRead(scope, wholeOf(conversationIn(scope, number, isPull)));
  });
}

/** Gives the card up if another board has taken it over in these posts, which are all of one conversation. */
export function heedTakeover(scope: RepoScope, card: Card | undefined, posts: Marked[]): void {
  const isTaken = posts.some((post) => notesIn(scope, post, "takeover").length > 0) && isOthers(scope, posts);
  if (card && isTaken && (card.claim === "held" || card.claim === "restored"))
    apply(scope.context, GITHUB, card.id, { name: "claim_read", claim: "lost" });
}

/** After a restore or a takeover: finds the pull request and the answers that the board does not know of. */
export async function catchUpWith(scope: RepoScope, given: Card | undefined): Promise<void> {
  if (given?.claim !== "restored") return;
  const { context, api, root, repo } = scope;
  const query = { head: `${ownerOf(repo)}:${given.branch}`, state: "all" };
  const pulls = hasOpenPull(given) || !given.branch ? [] : await api.list<PullJson>(`${root}/pulls`, query);
  for (const { number } of pulls.reverse()) await readPull(scope, number);
  const { id, issue, pull } = loadCard(context, given.id);
  const posts = [
    ...((issue !== null && (await unlessGone(listPosts(scope, issue, false)))) || []),
    ...((pull !== null && (await unlessGone(listPosts(scope, pull.number, true)))) || []),
  ];
  const answered = posts.filter((post) => post.isAnswered).map(({ key }) => key);
  apply(context, GITHUB, id, { name: "caught_up", answered });
}
