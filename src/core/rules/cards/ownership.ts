/** Several boards can see one repository. The first to claim an issue or a pull request there keeps it. */

import type { Card, Draft } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import { hasOpenPull, isFinished } from "../../model/lanes.js";
import { ROLES } from "../../model/roles.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { conversationOf } from "../feedback/conversation.js";
import { openItems } from "../feedback/ledger.js";
import { laneForFinishedWork } from "../pulls/life.js";
import { ownerHold } from "../repos/owners.js";
import { liveRun, record } from "./lookups.js";
import { enqueue } from "./messages.js";
import { endRun, move } from "./move.js";
import { blockOnPrerequisite } from "./preflight.js";

/** A backup has it too, so a restored board is the same board. */
export function boardIdentity({ store }: Context): string {
  const known = store.board.get()?.identity;
  if (known) return known;
  const identity = crypto.randomUUID().slice(0, 8);
  store.board.put({ identity });
  return identity;
}

/** One that a board has left on GitHub. */
export interface BoardClaim {
  board: string;
  isTakeover: boolean;
}

/** `claims` are oldest first. */
export const ownerBy = (claims: BoardClaim[]): string | undefined =>
  (claims.findLast(({ isTakeover }) => isTakeover) ?? claims[0])?.board;

const HOLDS = {
  opening: "opening_issue",
  asked: "claiming",
  lost: "claimed_elsewhere",
  restored: "catching_up",
} as const;

export const claimHold = ({ claim }: Card): Hold | null => (claim === "held" ? null : { reason: HOLDS[claim] });

export function setClaim(context: WriteContext, card: Draft, claim: Card["claim"]): void {
  if (card.claim === claim) return;
  card.claim = claim;
  record(context, card, "claim_changed", { claim });
  const run = liveRun(context, card);
  if (!run || claim !== "lost") return;
  const { waitsIn } = ROLES[run.role];
  if (waitsIn) move(context, card, "run again", waitsIn);
  else endRun(context, card, run, "cancelled", "Another board has the card.");
}

/** Nothing is read for an account that is not served, so its card must catch up before it goes on. */
export function noteUnheard(context: WriteContext, card: Draft): void {
  if (card.claim === "held" && !isFinished(card) && conversationOf(card) !== null && ownerHold(context, card))
    setClaim(context, card, "restored");
}

/** It shares the queue of that conversation's answers, so that none is posted before it is settled. */
export function askForClaim(context: WriteContext, card: Draft, isTakeover: boolean): void {
  const number = conversationOf(card);
  if (number === null) return;
  setClaim(context, card, "asked");
  const { id: cardId, repoId } = card;
  enqueue(context, `${repoId}#${number}`, { kind: "claim", cardId, repoId, number, isTakeover });
}

/** Whoever unblocks it chooses to go on without a claim. */
export function blockUnclaimed(context: WriteContext, card: Draft, error: string): void {
  if (card.claim !== "asked") return;
  setClaim(context, card, "held");
  const problem = {
    detail: `GitHub refused the board's claim: ${error}`,
    remedy: "`kanbounce doctor` checks the App's permissions.",
  };
  if (!isFinished(card)) blockOnPrerequisite(context, card, problem);
}

/** `answered` has the keys of the posts that the App has answered on GitHub, as they are worded now. */
export function catchUp(context: WriteContext, card: Draft, answered: string[]): void {
  if (card.claim !== "restored") return;
  const done = openItems(context, card).filter(({ key }) => key !== null && answered.includes(key));
  const answer = { state: "addressed", outcome: "answered", answer: "The answer is on GitHub." } as const;
  for (const item of done) context.store.feedback.save({ ...item, ...answer, answeredAt: context.clock.now() }, item);
  setClaim(context, card, "held");
  // The work was handed in after the backup was made.
  const isHandedIn =
    card.lane === "ready" &&
    hasOpenPull(card) &&
    card.successAt === null &&
    !context.store.feedback.hasPending(card.id);
  if (isHandedIn && card.kind === "change") move(context, card, "adopt", laneForFinishedWork(context, card));
}
