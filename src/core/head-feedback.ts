/** What machines say about the head commit: failed checks, and conflicts with the base. */

import type { Context } from "./context.js";
import { hasOpenPull } from "./lanes.js";
import { takeFeedback, withdrawByKey } from "./ledger.js";
import type { Card } from "./model.js";

export interface CheckFacts {
  /** Tells it from the head's other checks, and is the same after a re-run. */
  identity: string;
  name: string;
  state: "failed" | "passed" | "pending";
  /** What the author needs to know about a failure. */
  report: string;
}

const checkKey = (head: string, identity: string): string => `check:${head}:${identity}`;

/** Whether a failure of this check would be new, and so is worth reading up on. */
export function isNewFailure({ store }: Context, card: Card, head: string, identity: string): boolean {
  const known = store.feedback.byKey(card.id, checkKey(head, identity));
  return known === undefined || known.state === "withdrawn";
}

export function hearChecks(context: Context, card: Card, head: string, checks: CheckFacts[]): void {
  if (card.head !== head || !hasOpenPull(card)) return;
  for (const { identity, name, state, report } of checks) {
    const key = checkKey(head, identity);
    if (state === "passed") withdrawByKey(context, card, key);
    if (state !== "failed" || !isNewFailure(context, card, head, identity)) continue;
    const body = `The check "${name}" failed on ${head.slice(0, 7)}.\n\n${report}`.trim();
    takeFeedback(context, card, [{ key, kind: "check", source: "machine", author: name, body, pace: "directed" }]);
  }
}

export function hearMergeability(context: Context, card: Card, head: string, mergeable: boolean): void {
  if (card.head !== head || !hasOpenPull(card)) return;
  const key = `conflict:${head}`;
  if (mergeable) {
    withdrawByKey(context, card, key);
    return;
  }
  const body = "The branch conflicts with its base. Resolve the merge, keeping what both sides meant.";
  takeFeedback(context, card, [{ key, kind: "conflict", source: "machine", author: "GitHub", body, pace: "directed" }]);
}
