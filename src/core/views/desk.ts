/** What a person needs to know of a card to decide about it. */

import { type Card, planOf } from "../model/card.js";
import { followsFailedRuns, type Hold } from "../model/holds.js";
import { ROLES } from "../model/roles.js";
import type { Context } from "../ports/context.js";
import { hasOpenPull } from "../rules/cards/lookups.js";
import { questionIn } from "../rules/holds/table.js";
import { inOneLine } from "../text/markdown.js";
import { abridge, clip } from "../text/plain.js";
import type { HoldView } from "./cards.js";
import { type Evidence, evidenceOf } from "./evidence.js";

/** It fills two lines of a row. */
const LONGEST_SUMMARY = 220;
/** No more is parsed, since the board is read again at every event. */
const LONGEST_SOURCE = 2000;
const MOST_RUNS_BACK = 20;

export type Want = "answer" | "allow" | "resume" | "help" | "review" | "accept" | "merge" | "complete" | "decide";

export interface Known {
  wants: Want;
  /** Of its question, its plan or its newest work, as plain text. */
  summary: string | null;
  evidence: Evidence | null;
  /** Equal for cards that wait for the same thing. Null where each must be read by itself. */
  cause: string | null;
}

/** What a tile and its row on the desk both rest on, whoever looks. */
export interface Position {
  hold: Hold | null;
  isMergeable: boolean;
}

function wantOf(context: Context, card: Card, { hold, isMergeable }: Position): Want {
  if (questionIn(hold) !== null) return "answer";
  if (hold?.reason === "awaiting_allow") return "allow";
  if (hold?.reason === "paused") return "resume";
  if (hold) return card.lane === "triage" ? "decide" : "help";
  if (card.lane === "review") return "review";
  if (card.kind === "plan") return "accept";
  if (!hasOpenPull(context, card)) return "complete";
  return isMergeable ? "merge" : "decide";
}

function summaryOf({ store }: Context, card: Card, hold: Hold | null): string | null {
  const question = questionIn(hold);
  if (question !== null) return abridge(inOneLine(abridge(question, LONGEST_SOURCE)), LONGEST_SUMMARY);
  const summary =
    planOf(card)?.summary ??
    store.runs
      .recent(card.id, MOST_RUNS_BACK)
      .map(({ role, result }) => ROLES[role].writes && (result?.summary ?? result?.nothing_to_do))
      .find(Boolean);
  return summary ? clip(inOneLine(clip(summary, LONGEST_SOURCE)), LONGEST_SUMMARY) : null;
}

/** `shown` is the hold as its viewer gets it, so that the cause tells them nothing more. */
function causeOf(hold: Hold, shown: HoldView): string | null {
  if (hold.reason === "awaiting_allow" || hold.reason === "review_round_cap") return null;
  // In the board's words, numbers only name the card's own run, folder or pull request. In someone's, they may matter.
  const isSaid = "kind" in hold && !followsFailedRuns(hold);
  return `${shown.reason} ${isSaid ? shown.detail : shown.detail.replace(/\d+/g, "")}`;
}

export function knownOf(context: Context, card: Card, position: Position, shown: HoldView | null): Known {
  const { hold } = position;
  return {
    wants: wantOf(context, card, position),
    summary: summaryOf(context, card, hold),
    evidence: evidenceOf(context, card),
    cause: hold && shown && causeOf(hold, shown),
  };
}
