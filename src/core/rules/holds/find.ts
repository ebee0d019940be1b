/** Which hold a card is under. */

import type { Card } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import { isFinished } from "../../model/lanes.js";
import { nextTurn, ROLES } from "../../model/roles.js";
import type { Context } from "../../ports/context.js";
import { noteOf, openPullOf, publishingRun, repoOf } from "../cards/lookups.js";
import { ownershipHold } from "../cards/ownership.js";
import { gateHold } from "../pulls/gate.js";
import { dueRestack } from "../pulls/restack.js";
import { whyNotStacked } from "../pulls/stacks.js";
import { ownerHold, unknownOwnerHold } from "../repos/owners.js";
import { pauseHold } from "../repos/pauses.js";
import { needsOnlyVerify } from "../runs/unchecked.js";
import { openPulls, spendingHold } from "./budget.js";
import { handoffHold, rateLimit } from "./guard.js";
import { dayShare } from "./money.js";
import { HOLDS } from "./table.js";

export const mergeQueueHold = (context: Context, card: Card): Hold | null =>
  openPullOf(context, card)?.queued ? { reason: "merge_queue" } : null;

function notInstalled(context: Context, card: Card): Hold | null {
  const repo = repoOf(context, card);
  return repo && !repo.installed ? { reason: "not_installed", repo: repo.fullName } : null;
}

/** GitHub is closed to the card, whatever its lane. */
function shutOut(context: Context, card: Card): Hold | null {
  const repo = repoOf(context, card);
  const archived: Hold | null = repo?.archived ? { reason: "repo_archived", repo: repo.fullName } : null;
  return ownerHold(context, card) ?? archived ?? (card.ownership === "lost" ? ownershipHold(card) : null);
}

/** What keeps the card's next run from starting. */
export function waitBeforeRun(context: Context, card: Card): Hold | null {
  const turn = nextTurn(card);
  if (!turn) return null;
  const { backoff } = noteOf(context, card);
  const needsModel = !(ROLES[turn.role].writes && needsOnlyVerify(context, card));
  return (
    shutOut(context, card) ??
    pauseHold(context, card) ??
    ownershipHold(card) ??
    (context.host.isDiskFull?.() ? { reason: "disk_full" } : null) ??
    // What the screener cannot sort is acted on, so nothing waits for its provider.
    (turn.role === "screener" || !needsModel ? null : rateLimit(context, turn.profile)) ??
    (ROLES[turn.role].writes ? handoffHold(context, card) : null) ??
    mergeQueueHold(context, card) ??
    (turn.role !== "screener" && dueRestack(context, card) ? { reason: "restacking" } : null) ??
    (backoff && backoff.until > context.clock.now() ? backoff : null) ??
    (needsModel ? spendingHold(context, card, turn.role) : openPulls(context, card)) ??
    unknownOwnerHold(context, card)
  );
}

export function holdOf(context: Context, card: Card): Hold | null {
  if (isFinished(card)) return null;
  const lasting = shutOut(context, card) ?? card.stop ?? notInstalled(context, card);
  if (lasting) return lasting;
  if (card.liveRunId !== null) {
    const run = publishingRun(context, card);
    const delay: Hold | null = run?.error ? { reason: "publish_delayed", text: run.error } : null;
    return run ? (gateHold(context, card) ?? mergeQueueHold(context, card) ?? delay) : null;
  }
  if (card.paused) return { reason: "paused" };
  if (card.lane !== "todo") return waitBeforeRun(context, card);
  const parents = context.store.parents.of(card.id).filter(({ lane }) => lane !== "done");
  const couldStack = card.kind === "change" && card.head === null && parents.length === 1;
  const why = couldStack ? whyNotStacked(context, card) : undefined;
  return { reason: "waiting_for_parents", parents: parents.map(({ id }) => id), whyNotStacked: why };
}

/** Whether only a person can get a card of a working lane moving. It goes by the hold that the dispatcher last met. */
export function isStalled(context: Context, card: Card): boolean {
  if (isFinished(card) || card.lane === "acceptance") return false;
  // The other lanes with a stop call for a person as it is.
  if (card.stop) return card.lane === "scheduled" && ownerHold(context, card) !== null;
  if (notInstalled(context, card) || shutOut(context, card) || gateHold(context, card)) return true;
  const { heldFor } = noteOf(context, card);
  if (heldFor === "daily_budget") return dayShare(context, card) !== null;
  if (card.paused && card.liveRunId === null) return true;
  return heldFor !== null && !HOLDS[heldFor].endsByItself && !HOLDS[heldFor].inLine;
}
