/** The questions that stopped a card, and the feedback that answered them, as its events tell. */

import type { CardEvent, EventKind, Lane } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import { isStoppedLane } from "../../model/lanes.js";

const BLOCKS: readonly EventKind[] = ["blocked", "block_loop_detected"];

/** Each of these takes the place of the stop before it. */
const STOPS: readonly EventKind[] = [
  ...BLOCKS,
  "prerequisite_blocked",
  "review_cap_reached",
  "left_unattended",
  "scheduled",
  "pr_closed",
  "issue_gone",
];

export const questionAt = ({ kind, data }: CardEvent): string | null =>
  BLOCKS.includes(kind) && data.kind === "needs_input" ? String(data.reason) : null;

/** By the id of the item that answered it. An answer that is withdrawn or ignored leaves its question to the next. */
export function questionsAnswered(events: CardEvent[], items: Feedback[]): Map<number, string> {
  const byPeople = new Map(items.filter(({ source }) => source === "person").map((item) => [item.id, item]));
  const questions = new Map<number, string>();
  let asked: string | null = null;
  let isStopped = false;
  for (const event of events) {
    const { kind, data } = event;
    if (STOPS.includes(kind)) asked = questionAt(event);
    if (kind === "unblocked" && data.cause === "unblock") asked = null;
    if (kind === "status_changed") isStopped = isStoppedLane(data.to as Lane);
    const item = (kind === "feedback_received" || kind === "feedback_edited") && byPeople.get(Number(data.feedback));
    if (!item || !isStopped || asked === null) continue;
    questions.set(item.id, asked);
    const isVoid = item.outcome === "ignored" || (item.state === "withdrawn" && item.outcome !== "overtaken");
    if (!isVoid) asked = null;
  }
  return questions;
}
