/** When a stacked card's commits are to be replayed, or its pull request moved. */

import type { Card } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context } from "../../ports/context.js";
import { awaitsReplacement, hasOpenPull, pullOf } from "../cards/lookups.js";
import { footingOf } from "./footings.js";
import { cardBelow, dueBaseOf, formerlyBelow, isNamedByBoard } from "./stacks.js";

export const RESTACK_REFUSED = "restack_refused";

export interface Restack {
  /** The head of the card below that it is for. */
  follows: string;
  /** The base that its pull request is to have. */
  base: string | null;
}

/** An adopted branch is a person's, and is never rewritten. */
export const mayReplay = ({ branch }: Card): boolean => isNamedByBoard(branch ?? "");

/** The author's next run merges the base in, or this one has. */
export const isResolvingConflict = ({ store }: Context, { id }: Card): boolean =>
  (["pending", "delivered"] as const).some((state) =>
    store.feedback.inState(id, state).some(({ kind, key }) => kind === "conflict" && key !== null),
  );

/** A head that the board has replayed is followed in any lane, or what that took out would stay in the card above. */
const isToBeFollowed = (context: Context, below: Card): boolean =>
  hasOpenPull(context, below) && (below.lane === "acceptance" || footingOf(context, below)?.isRebuilt === true);

export function dueRestack(context: Context, card: Card): Restack | null {
  const { stop, unstackFrom } = card;
  if (card.pullNumber === null || isFinished(card) || card.paused) return null;
  if (card.stackedOn === null && unstackFrom === null && context.store.footings.all(card.id).length === 0) return null;
  if ((stop && "kind" in stop && stop.kind === RESTACK_REFUSED) || card.ownership === "lost") return null;
  const below = cardBelow(context, card);
  // A push from an old checkout can bring back the commits of a card that it has left.
  const lower = below ? isToBeFollowed(context, below) && below : formerlyBelow(context, card);
  const follows = unstackFrom ?? (lower ? lower.head : null);
  if (follows === null) return null;
  const restack = { follows, base: dueBaseOf(context, card) };
  if (awaitsReplacement(context, card)) return restack;
  const pull = pullOf(context, card);
  if (pull?.state !== "open" || pull.queued) return null;
  if (restack.base !== card.base) return restack;
  if (!mayReplay(card)) return unstackFrom === null ? null : restack;
  const isInPlace = unstackFrom === null && footingOf(context, card)?.follows === follows;
  return isInPlace || isResolvingConflict(context, card) ? null : restack;
}

/** Whether a refusal is to be met with a new pull request: this one is closed, or a person has unblocked the card. */
export function mayReplace(context: Context, card: Card): boolean {
  const last = context.store.events
    .ofKinds(card.id, "pr_linked", "replayed", "blocked", "block_loop_detected")
    .findLast(({ kind, data }) => kind === "pr_linked" || kind === "replayed" || data.kind === RESTACK_REFUSED);
  return awaitsReplacement(context, card) || last?.data.kind === RESTACK_REFUSED;
}

/** For a copy that GitHub will not take in the place of `head`. A repeat comes to the same name. */
export const replacementBranch = ({ branch }: Card, head: string): string =>
  `${branch?.replace(/--[0-9a-f]{7}$/, "")}--${head.slice(0, 7)}`;
