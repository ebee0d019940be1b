/** A fix that waits to be allowed is on no branch, so its item stays open. Its author need not have it again. */

import type { Card, Draft } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import type { AgentResult, Run } from "../../model/runs.js";

export function noteFixes(card: Draft, { result }: Run): void {
  const replies = result?.replies?.filter(({ outcome }) => outcome === "fixed") ?? [];
  if (card.unpushed) card.unpushed = { ...card.unpushed, fixes: { replies, lessons: result?.lessons ?? [] } };
}

/** An edit takes an item from its run. */
export function forgetStaleFixes(card: Draft, pending: Feedback[]): void {
  const fixes = card.unpushed?.fixes;
  if (!card.unpushed || !fixes) return;
  const isAsItWas = ({ feedback }: { feedback: number }): boolean =>
    pending.some(({ id, runId }) => id === feedback && runId !== null);
  const kept = { replies: fixes.replies.filter(isAsItWas), lessons: fixes.lessons.filter(isAsItWas) };
  card.unpushed = { ...card.unpushed, fixes: kept };
}

export const isFixedInHeldWork = ({ unpushed }: Card, { id }: Feedback): boolean =>
  unpushed?.fixes?.replies.some(({ feedback }) => feedback === id) === true;

/** The result of a run that went on from such work, with what was said of those items then. */
export function withHeldFixes({ unpushed }: Card, result: AgentResult | null): AgentResult | null {
  const fixes = unpushed?.fixes;
  if (!fixes?.replies.length) return result;
  const joined = <Each extends { feedback: number }>(earlier: Each[], own: Each[] = []): Each[] => [
    ...earlier.filter((each) => own.every(({ feedback }) => feedback !== each.feedback)),
    ...own,
  ];
  return {
    ...result,
    replies: joined(fixes.replies, result?.replies),
    lessons: joined(fixes.lessons, result?.lessons),
  };
}
