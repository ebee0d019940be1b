/** What a card has got since the giver of a command looked at it. */

import { type Card, type CardEvent, cardName } from "../../model/card.js";
import { wholeSecond } from "../../model/timeline.js";
import type { Context } from "../../ports/context.js";
import { abridge, shortSha } from "../../text/plain.js";
import { questionAt } from "../feedback/questions.js";
import type { Seen } from "./command.js";
import type { CommandSpec } from "./table.js";

const MOST_NAMES = 5;
const LONGEST_QUOTE = 600;

/** GitHub's times are whole seconds, and the same second counts as seen. */
const isLater = (time: number, than: number): boolean => wholeSecond(time) > wholeSecond(than);

export const isUnseen = (seen: Seen, { seq, at }: Pick<CardEvent, "seq" | "at">): boolean =>
  "seq" in seen ? seq > seen.seq : isLater(at, seen.at);

/** Whether the head came after a comment. Only then is it worth asking GitHub when exactly. */
export function isHeadUnseen({ head, headAt }: Card, seen: Extract<Seen, { at: number }>): boolean {
  return head !== null && isLater(seen.pushed?.commit === head ? Math.min(seen.pushed.at, headAt) : headAt, seen.at);
}

function unseenWork({ store }: Context, card: Card, seen: Seen): string | false {
  if (card.unpushed?.shown && isUnseen(seen, card.unpushed.shown)) return "work that waits to be allowed";
  if (card.head === null) {
    return card.successAt !== null && isUnseen(seen, { seq: card.successSeq, at: card.successAt }) && "new work";
  }
  const moved =
    "seq" in seen ? (store.events.last(card.id, "head_changed")?.seq ?? 0) > seen.seq : isHeadUnseen(card, seen);
  return moved && `a new commit, ${shortSha(card.head)}`;
}

function unseenFeedback({ store }: Context, card: Card, seen: Seen): string | false {
  const items =
    "seq" in seen
      ? store.events
          .since(card.id, seen.seq)
          .filter(({ kind }) => kind === "feedback_received" || kind === "feedback_edited")
          .flatMap(({ data }) => store.feedback.get(Number(data.feedback)) ?? [])
      : store.feedback.of(card.id).filter(({ saidAt }) => isLater(saidAt, seen.at));
  const authors = new Set(items.filter(({ state }) => state !== "withdrawn").map(({ author }) => author));
  return authors.size > 0 && `feedback from ${[...authors].slice(0, MOST_NAMES).join(", ")}`;
}

/** A question counts though it has been answered since, or words meant for the one before would pass for its answer. */
function unseenStop({ store }: Context, { id, stop }: Card, seen: Seen): string | false {
  // What is said on GitHub is put in order with the card's stops by its time.
  if (!("seq" in seen)) return false;
  const question = store.events.since(id, seen.seq).map(questionAt).findLast(Boolean);
  if (question) return `a new question, "${abridge(question, LONGEST_QUOTE)}"`;
  return (
    stop !== null && stop.seq > seen.seq && "text" in stop && `a new block, "${abridge(stop.text, LONGEST_QUOTE)}"`
  );
}

/** Null if it has got nothing that could change the giver's mind. */
export function staleness(context: Context, card: Card, spec: CommandSpec, seen: Seen): string | null {
  const { needsFreshView, endsStop } = spec;
  const news = [
    needsFreshView && unseenWork(context, card, seen),
    needsFreshView && unseenFeedback(context, card, seen),
    (needsFreshView || endsStop) && unseenStop(context, card, seen),
  ]
    .filter(Boolean)
    .join(", and ");
  const since = "seq" in seen ? "Since you looked" : "Since you wrote that";
  return news
    ? `${since}, ${cardName(card)} has got ${news}. Read that first, and repeat the command if it still applies.`
    : null;
}
