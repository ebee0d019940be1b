/** The board's one comment in each conversation, and a pull request's check run. Both are worded when sent, so edits merge. */

import type { Card } from "../../core/model/card.js";
import { loadCard } from "../../core/rules/cards/lookups.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { isStorageFault } from "../../core/tools/errors.js";
import { isTransient, unless, unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { CommentJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { postCheck } from "./check-run.js";
import { marksIn, ownershipNote, ownMarkIn } from "./claims.js";
import { findMarked, marked, splitAtMarkers } from "./markers.js";
import { listComments } from "./repeats.js";
import { formerPull, pointsToPull, statusText, TAKEN_OVER } from "./status-text.js";

interface OwnComment {
  commentId: number;
  isTakeover: boolean;
}

const bodyOf = (scope: RepoScope, text: string, isTakeover: boolean): string =>
  marked(text, "status", [ownershipNote(scope, isTakeover)]);

function remember({ context, repo }: RepoScope, number: number, own: OwnComment, text: string): void {
  context.store.statusComments.put({ ...own, repoId: repo.id, number, version: digest(text) });
}

/** It has the board's claim hidden in it. */
export async function postNewStatus(scope: RepoScope, card: Card, number: number, isTakeover: boolean): Promise<void> {
  const text = statusText(scope, card, number);
  const path = `${scope.root}/issues/${number}/comments`;
  const { id } = await scope.api.send<CommentJson>("POST", path, { body: bodyOf(scope, text, isTakeover) });
  remember(scope, number, { commentId: id, isTakeover }, text);
}

const lastTakeoverIn = (scope: RepoScope, comments: CommentJson[]): number =>
  Math.max(
    0,
    comments.findLastIndex((comment) => marksIn(scope, comment).some(({ isTakeover }) => isTakeover)),
  );

/** The board that had the conversation may be gone, and never mend its status. Its claim stays in it. */
export async function endFormerStatuses(scope: RepoScope, comments: CommentJson[]): Promise<void> {
  const earlier = comments.slice(0, lastTakeoverIn(scope, comments));
  for (const { id, body } of earlier.filter((comment) => findMarked(scope, [comment], "status"))) {
    const [text, markers] = splitAtMarkers(body ?? "");
    const path = `${scope.root}/issues/comments/${id}`;
    if (text !== TAKEN_OVER) await unless([403, 404], scope.api.send("PATCH", path, { body: TAKEN_OVER + markers }));
  }
}

/** In formats 1 and 2 a status named no board, and a claim was a comment of its own. Either becomes the status. */
function findOwn(scope: RepoScope, comments: CommentJson[]): OwnComment | undefined {
  const own = comments
    .slice(lastTakeoverIn(scope, comments))
    .findLast(
      (comment) =>
        ownMarkIn(scope, comment) || (marksIn(scope, comment).length === 0 && findMarked(scope, [comment], "status")),
    );
  return own && { commentId: own.id, isTakeover: ownMarkIn(scope, own)?.isTakeover === true };
}

/** For a board that has found the conversation to be its own already. A later list may lag, and lack its comment. */
export function noteOwnStatus(scope: RepoScope, number: number, comments: CommentJson[]): void {
  const own = findOwn(scope, comments);
  if (own && own.commentId !== scope.context.store.statusComments.get(scope.repo.id, number)?.commentId)
    remember(scope, number, own, "");
}

async function updateStatus(scope: RepoScope, card: Card, number: number, begun: boolean): Promise<void> {
  const { context, api, root, repo } = scope;
  const last = context.store.statusComments.get(repo.id, number);
  const text = statusText(scope, card, number);
  // After a lost answer, GitHub may hold other words than the last that are known to have arrived.
  if (last?.version === digest(text) && !begun) return;
  async function edit(own: OwnComment | undefined): Promise<boolean> {
    if (!own) return false;
    const body = bodyOf(scope, text, own.isTakeover);
    if ((await unlessGone(api.send("PATCH", `${root}/issues/comments/${own.commentId}`, { body }))) === null)
      return false;
    remember(scope, number, own, text);
    return true;
  }
  if ((await edit(last)) || card.ownership === "lost") return;
  // There may be one from before a restore, or from an attempt whose answer was lost.
  if (await edit(findOwn(scope, await listComments(scope, number, { begun })))) return;
  // An issue gets its status with its claim, and afterwards only in place of one that was deleted.
  const isDue = number !== card.issue || (last !== undefined && !pointsToPull(scope, card, number));
  // A new status is a claim, which the board makes only where it still listens.
  if (formerPull(scope, card, number)?.replacedBy === null) return;
  if (isDue) await postNewStatus(scope, card, number, last?.isTakeover === true);
}

/** One edit at a time of the App's comments in a conversation, or older words could land on newer ones. */
export const asSoleEditor = ({ readers, repo }: RepoScope, number: number, edit: () => Promise<void>): Promise<void> =>
  readers.run(`${repo.id} status:${number}`, edit);

/** A finished card's last words must not replace those of the card that has followed it. */
export function updateIfHolder(scope: RepoScope, cardId: number, number: number, begun: boolean): Promise<void> {
  const { context, repo } = scope;
  return asSoleEditor(scope, number, async () => {
    const holder = holderOf(context, { repoId: repo.id, number });
    if (holder?.id === cardId) await updateStatus(scope, holder, number, begun);
  });
}

export async function postStatus(scope: RepoScope, card: Card, begun: boolean): Promise<void> {
  const { context, repo } = scope;
  const { id, pullNumber, head } = card;
  if (card.ownership === "asked") return;
  // A finished card's pull request may have been adopted by another.
  if (pullNumber !== null && context.store.cards.byPull(repo.id, pullNumber)?.id === id) {
    // The check first, since a locked conversation takes no comment.
    if (card.kind === "change" && head !== null && card.ownership !== "lost") await postCheck(scope, card, head, begun);
    await updateIfHolder(scope, id, pullNumber, begun);
  }
  const { issue } = loadCard(context, id);
  if (issue === null) return;
  await updateIfHolder(scope, id, issue, begun).catch((error: unknown) => {
    // A pointer is not worth holding up the pull request's status for.
    if (!pointsToPull(scope, card, issue) || isTransient(error) || isStorageFault(error)) throw error;
  });
}
