/** The `repository_dispatch` events by which the board starts workflows. They carry no one's words. */

import type { Card } from "../../model/card.js";
import type { Context } from "../../ports/context.js";
import { publicReason } from "../holds/table.js";
import { repoOf, settingsOf } from "./lookups.js";
import { enqueue } from "./messages.js";

/** For a card that has just changed lane. */
export function announceLane(context: Context, card: Card): void {
  const repo = repoOf(context, card);
  if (!repo || card.kind === "question" || !settingsOf(context, repo).dispatch_on.some((lane) => lane === card.lane))
    return;
  const payload = {
    // The time tells this card from one with the same id in a new database.
    event_id: `${card.id}-${card.lastSeq}-${card.updatedAt.toString(36)}`,
    card: card.id,
    lane: card.lane,
    issue: card.issue,
    pr: card.pullNumber,
    head: card.head,
    branch: card.branch,
    hold: card.stop && publicReason(card.stop),
  };
  enqueue(context, `K${card.id}`, { kind: "dispatch", repoId: repo.id, eventType: `kanbounce-${card.lane}`, payload });
}
