/** What is to be done with an author's work that is bound for GitHub. */

import type { Card } from "../../model/card.js";
import type { Run, Work } from "../../model/runs.js";
import type { Context } from "../../ports/context.js";
import { hasOpenPull, loadCard } from "../cards/lookups.js";
import { mergeQueueHold } from "../holds/find.js";
import { mustBeAllowed } from "../pulls/gate.js";
import { LEASE_MARGIN_MS } from "./remote.js";

export interface Publishing {
  card: Card;
  run: Run;
  work: Work;
  /** `show`: put it where a writer can read it. `wait`: its leaving the merge queue asks for this again. */
  step: "show" | "wait" | "push";
  /** Whether the branch gets a commit that nobody has seen. */
  isNew: boolean;
  /** Whether a pull request is to be opened, once it is pushed. */
  needsPull: boolean;
}

/** Null once the run has lost its claim. */
export function publishingOf(context: Context, runId: number): Publishing | null {
  const run = context.store.runs.get(runId);
  if (run?.state !== "publishing") return null;
  const card = loadCard(context, run.cardId);
  const work = card.unpushed;
  if (!work) return null;
  const isNew = work.commit !== work.onto;
  const step = mustBeAllowed(card) ? "show" : isNew && mergeQueueHold(context, card) ? "wait" : "push";
  return {
    card,
    run,
    work,
    step,
    isNew,
    needsPull: work.changed && !run.result?.blocked && !hasOpenPull(context, card),
  };
}

/** Those whose process would have ended by now, had it lived. */
export const abandonedPublishing = ({ store, clock }: Context): Run[] =>
  store.runs.inState("publishing").filter(({ handedInAt }) => (handedInAt ?? 0) + LEASE_MARGIN_MS < clock.now());
