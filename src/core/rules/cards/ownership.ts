/** Several boards can see one repository. The first to mark an issue or a pull request as its own keeps it. */

import type { Card, Draft } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import { isFinished } from "../../model/lanes.js";
import type { OwnershipRequest } from "../../model/outbox.js";
import { ROLES } from "../../model/roles.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { openItems } from "../feedback/ledger.js";
import { laneForFinishedWork } from "../pulls/life.js";
import { ownerHold } from "../repos/owners.js";
import { conversationOf, hasOpenPull, liveRun, record } from "./lookups.js";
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

/** What a board leaves on GitHub to say that a conversation is its own. */
export interface OwnershipMark {
  board: string;
  isTakeover: boolean;
}

/** `marks` are oldest first. */
export const ownerBy = (marks: OwnershipMark[]): string | undefined =>
  (marks.findLast(({ isTakeover }) => isTakeover) ?? marks[0])?.board;

const HOLDS = {
  opening: "opening_issue",
  asked: "claiming",
  lost: "claimed_elsewhere",
  restored: "catching_up",
} as const;

export const ownershipHold = ({ ownership }: Card): Hold | null =>
  ownership === "held" ? null : { reason: HOLDS[ownership] };

/** What the board has yet to settle or read is its own affair, and would be out of date as soon as it was posted. */
export const asSettled = (card: Card): Card => ({ ...card, ownership: "held" });

export function setOwnership(context: WriteContext, card: Draft, ownership: Card["ownership"]): void {
  if (card.ownership === ownership) return;
  card.ownership = ownership;
  record(context, card, "claim_changed", { claim: ownership });
  const run = liveRun(context, card);
  if (!run || ownership !== "lost") return;
  const { waitsIn } = ROLES[run.role];
  if (waitsIn) move(context, card, "run again", waitsIn);
  else endRun(context, card, run, "cancelled", "Another board has the card.");
}

/** Nothing is read for an account that is not served, so its card must catch up before it goes on. */
export function noteUnheard(context: WriteContext, card: Draft): void {
  if (
    card.ownership === "held" &&
    !isFinished(card) &&
    conversationOf(context, card) !== null &&
    ownerHold(context, card)
  )
    setOwnership(context, card, "restored");
}

/** The request shares the stream of that conversation's answers, so that none is posted before it is settled. */
export function askForOwnership(context: WriteContext, card: Draft, isTakeover: boolean): void {
  const number = conversationOf(context, card);
  if (number === null) return;
  setOwnership(context, card, "asked");
  const { id: cardId, repoId } = card;
  enqueue(context, `${repoId}#${number}`, { kind: "ownership", cardId, repoId, number, isTakeover });
}

/** If the card has come by a pull request while its issue was asked for, the marks on the pull request decide. */
export function heedMarks(
  context: WriteContext,
  card: Draft,
  ownership: Card["ownership"],
  asked?: OwnershipRequest,
): void {
  if (asked?.number !== card.issue || !hasOpenPull(context, card)) setOwnership(context, card, ownership);
  else if (card.ownership === "asked") askForOwnership(context, card, asked.isTakeover);
}

/** Whoever unblocks the card chooses to go on with no mark on GitHub. */
export function blockUnowned(context: WriteContext, card: Draft, error: string): void {
  if (card.ownership !== "asked") return;
  setOwnership(context, card, "held");
  const problem = {
    detail: `GitHub refused the board's first comment here: ${error}`,
    remedy: "`kanbounce doctor` checks the App's permissions.",
  };
  if (!isFinished(card)) blockOnPrerequisite(context, card, problem);
}

/** `answered` has the keys of the posts that the App has answered on GitHub, as they are worded now. */
export function catchUp(context: WriteContext, card: Draft, answered: string[]): void {
  if (card.ownership !== "restored") return;
  const done = openItems(context, card).filter(({ key }) => key !== null && answered.includes(key));
  const answer = { state: "addressed", outcome: "answered", answer: "The answer is on GitHub." } as const;
  for (const item of done) context.store.feedback.save({ ...item, ...answer, answeredAt: context.clock.now() }, item);
  setOwnership(context, card, "held");
  // The work was handed in after the backup was made.
  const isHandedIn =
    card.lane === "ready" &&
    hasOpenPull(context, card) &&
    card.successAt === null &&
    !context.store.feedback.hasPending(card.id);
  if (isHandedIn && card.kind === "change") move(context, card, "adopt", laneForFinishedWork(context, card));
}
