/** What a replay of a stacked card's commits means for the card. */

import type { Card, Draft } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import { nextTurn } from "../../model/roles.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { code } from "../../text/markdown.js";
import { clip } from "../../text/plain.js";
import { LIMITS } from "../../tools/limits.js";
import { amendNote, hasOpenPull, noteOf, record } from "../cards/lookups.js";
import { enqueue, notify } from "../cards/messages.js";
import { forgetReturn } from "../cards/move.js";
import { blockCard } from "../cards/stops.js";
import type { FieldsOf } from "../commands/command.js";
import { hasStaleProof } from "../evidence/proofs.js";
import { replayConflict } from "../feedback/head.js";
import { takeFeedback } from "../feedback/ledger.js";
import { sendToAuthor } from "../feedback/loops.js";
import { isHeadUnchecked } from "../runs/unchecked.js";
import { hasVerify, verificationOf } from "../runs/verification.js";
import { footingOf } from "./footings.js";
import { setHead } from "./life.js";
import { dueRestack, isResolvingConflict, RESTACK_REFUSED } from "./restack.js";

export function askToRestack(context: WriteContext, card: Draft): void {
  const { id: cardId, repoId } = card;
  if (dueRestack(context, card))
    enqueue(context, `K${cardId}`, { kind: "restack", cardId, repoId }, { key: `restack:${cardId}`, merges: true });
  else if (card.pullNumber !== null && nextTurn(card) && noteOf(context, card).heldFor === "restacking")
    amendNote(context, card, { wakeAt: context.clock.now() });
}

/** Before the push, so that the copy is known for what it is, whoever tells of it first. */
export function noteReplay({ store }: WriteContext, card: Draft, { follows, replay }: FieldsOf["replay_made"]): void {
  const { head, copy, base, isSame } = replay;
  store.footings.put({ cardId: card.id, head: copy, follows, base, isRebuilt: true, sameAs: isSame ? head : null });
}

export function refuseRestack(context: WriteContext, card: Draft, why: string): void {
  if (dueRestack(context, card)) blockCard(context, card, RESTACK_REFUSED, clip(why, LIMITS.textCharacters));
}

const cannotSign = (people: string[], base: string | null): string =>
  `Its commits must be made again on ${code(base ?? "its base")} and signed, and the App cannot sign for ${people.map(code).join(" or ")}. Rebase the branch there yourself, with only its own commits, and then unblock the card.`;

const NOTHING_LEFT =
  "Its base has all of its change already, so nothing is left to merge. If that is right, complete the card.";

/** Its work is finished, and no more is asked for. Only `verify` may be due. */
const isWithoutAuthor = ({ store }: Context, card: Card): boolean =>
  card.lane === "review" ||
  card.lane === "acceptance" ||
  (isHeadUnchecked(card) && card.stop === null && !store.feedback.hasPending(card.id));

/** `seenHead` is the card's head as the board knew it beforehand. */
export function endRestack(context: WriteContext, card: Draft, report: FieldsOf["restacked"]): void {
  const { follows, seenHead, replay } = report;
  if (replay.kind === "refused") return void refuseRestack(context, card, replay.reason);
  if (isFinished(card) || !hasOpenPull(context, card)) return;
  const head = replay.kind === "replayed" ? replay.copy : replay.head;
  if (replay.kind === "replayed") record(context, card, "replayed", { head, base: replay.base, same: replay.isSame });
  // A pull request lags behind its branch.
  if (card.head === seenHead) setHead(context, card, head);
  if (card.head !== head) return;
  if (replay.kind === "unsignable") refuseRestack(context, card, cannotSign(replay.people, card.base));
  else if (replay.kind === "conflict") {
    if (!isResolvingConflict(context, card)) takeFeedback(context, card, [replayConflict(context, card, replay.files)]);
  } else {
    context.store.footings.put({ cardId: card.id, head, follows });
    // A later merge below it may have asked for more meanwhile.
    if (card.unstackFrom === follows) card.unstackFrom = null;
    notify(context, card, { kind: "status" });
    const isNewlyEmpty = replay.kind === "replayed" && replay.isEmpty && !replay.isSame;
    if (isNewlyEmpty && isWithoutAuthor(context, card)) blockCard(context, card, "no_changes", NOTHING_LEFT);
  }
}

function owesVerify(context: Context, card: Card): boolean {
  if (!footingOf(context, card)?.isRebuilt || !hasOpenPull(context, card)) return false;
  const profile = context.config.profiles.get(card.author);
  if (!profile) return false;
  const isUnverified = hasVerify(context, card, profile) && !verificationOf(card);
  return isUnverified || hasStaleProof(context, card);
}

/** No run has had the files of a head that the board has replayed or merged, so `verify` and the proof run on it, with no agent. */
export function verifyIfRebuilt(context: WriteContext, card: Draft): void {
  const { head, lane } = card;
  if (head === null || card.liveRunId !== null) return;
  const isDue = (lane === "review" || lane === "acceptance") && card.unpushed === null && owesVerify(context, card);
  if (!isDue && !isHeadUnchecked(card)) return;
  const unchecked = { runId: null, items: [] };
  card.unpushed = { commit: head, onto: head, changed: true, shown: null, allowed: false, unchecked };
  if (!isDue) return;
  forgetReturn(card);
  sendToAuthor(context, card, "verify again", "replayed");
}
