import type { Context } from "../context.js";
import { holdOf } from "../holds.js";
import { isFinished, liveRun, reviewingProfile } from "../lanes.js";
import type { Card } from "../model.js";
import { checksOf, lacksSecondApproval, othersRequired, pendingChecks } from "../pulls/readiness.js";
import { SELF_ENDING } from "../reasons.js";

/** Whose turn it is and why, for a card that moves as well as for one that does not. */
export interface Turn {
  who: "author" | "reviewer" | "maintainer" | "board" | "nobody";
  detail: string;
}

export function assigneeOf(context: Context, card: Card): string | null {
  if (card.lane === "acceptance" || isFinished(card)) return null;
  return liveRun(context, card)?.profile ?? (card.lane === "review" ? card.reviewer : card.author);
}

function reviewTurn(card: Card): Turn {
  if (card.liveRunId !== null) return { who: "reviewer", detail: `${card.reviewer} is reviewing.` };
  if (reviewingProfile(card)) return { who: "reviewer", detail: `${card.reviewer} reviews when a slot is free.` };
  const person = card.reviewer ?? "a maintainer";
  return { who: "reviewer", detail: `It waits for ${person} to approve or request changes.` };
}

const list = (names: string[]): string => names.map((name) => `"${name}"`).join(", ");

function acceptanceTurn(context: Context, card: Card): Turn {
  if (card.pull?.queued) return { who: "board", detail: "It is in the merge queue." };
  const pending = pendingChecks(context, card);
  if (pending.length > 0) return { who: "board", detail: `It waits for required checks: ${list(pending)}.` };
  const { failed, inherited } = checksOf(card);
  const isRed = [...failed, ...inherited].some((name) => othersRequired(context, card).includes(name));
  const finish = card.pull ? "Merge it" : "Complete it";
  const sentences = [
    card.reviewer === null ? "The author is done." : "It passed review.",
    card.pull?.draft && !card.ownDraft && "It is still a draft.",
    failed.length > 0 && `Still failing: ${list(failed)}.`,
    inherited.length > 0 && `Failing on the base too, so not the author's to fix: ${list(inherited)}.`,
    lacksSecondApproval(context, card) && "It needs approval from a writer who neither asked for it nor steered it.",
    `${isRed ? "Run the failed checks again" : finish}, or say what should change.`,
  ];
  return { who: "maintainer", detail: sentences.filter(Boolean).join(" ") };
}

export function turnOf(context: Context, card: Card): Turn {
  if (card.lane === "done") return { who: "nobody", detail: "The work is done." };
  if (card.lane === "archived") return { who: "nobody", detail: "The card was given up." };
  const hold = holdOf(context, card);
  if (hold) return { who: SELF_ENDING.includes(hold.reason) ? "board" : "maintainer", detail: hold.detail };
  if (card.lane === "review") return reviewTurn(card);
  if (card.lane === "acceptance") return acceptanceTurn(context, card);
  const run = liveRun(context, card);
  if (run?.state === "publishing") return { who: "board", detail: `The work of ${run.profile} is being pushed.` };
  if (run) return { who: "author", detail: `${run.profile} is at work.` };
  const settling = (card.settling?.until ?? 0) > context.clock.now();
  const when = settling ? "once no more feedback is coming in" : "when a slot is free";
  return { who: "author", detail: `${card.author} starts ${when}.` };
}
