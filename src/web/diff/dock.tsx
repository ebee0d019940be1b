/** What stays in view while a change is read: news of the work, and the review that waits to be sent. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { cardName } from "../../core/model/card.js";
import { plural } from "../../core/text/plain.js";
import { awaitsAllow } from "../../core/views/narrate.js";
import { handled } from "../actions/perform.js";
import { useAttempt } from "../lib/attempt.js";
import { useCell } from "../lib/cell.js";
import { tell } from "../lib/notices.js";
import { isSendKey } from "../lib/shortcuts.js";
import { Refusal } from "../parts/text.js";
import { hasWords, remarkIn, sendReview, useReview, writeRemark, writtenIn } from "./review.js";

/** It tells the style sheet its height, so that it covers nothing for good. */
export function Dock({ children }: { children: ComponentChildren }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const observer = new ResizeObserver(() => style.setProperty("--dock", `${ref.current?.offsetHeight}px`));
    if (ref.current) observer.observe(ref.current);
    return () => {
      observer.disconnect();
      style.removeProperty("--dock");
    };
  }, []);
  return (
    <div ref={ref} class="dock">
      {children}
    </div>
  );
}

export function AtWork({ card }: { card: CardPageAnswer }): JSX.Element {
  const isAtWork = !awaitsAllow(card) && card.runs.some(({ role, ended_at }) => role === "author" && ended_at === null);
  return <div role="status">{isAtWork && <p class="banner">The author is at work, so this may change.</p>}</div>;
}

export function ReviewBar({ card }: { card: CardPageAnswer }): JSX.Element | null {
  const review = useReview(card);
  const { typed, isSending } = useCell(review);
  const { failure, attempt } = useAttempt("Your review");
  // Someone who is deep in the lines has not seen a question that came meanwhile, until a refusal tells them.
  const [seen] = useState(card);
  if (!hasWords(typed)) return null;
  const [name, { length: count }] = [cardName(card), writtenIn(typed)];

  async function send(): Promise<void> {
    const isRouted = await sendReview(review, seen);
    tell({ text: isRouted ? `${name} goes back to its author.` : `${name} has your review.` });
    // In review, a person's feedback is a request for changes.
    if (isRouted || card.lane === "review") handled.set(card);
  }
  function onSubmit(event: Event): void {
    event.preventDefault();
    void attempt(send);
  }
  return (
    <form class="review-bar" aria-label="Your review" onSubmit={onSubmit}>
      <b>{count === 0 ? "A remark waits" : `${plural(count, "comment")} ${count === 1 ? "waits" : "wait"}`}</b>
      <textarea
        rows={1}
        aria-label="Overall remark"
        placeholder="Overall remark (optional)"
        value={remarkIn(typed)}
        readOnly={isSending}
        onInput={({ currentTarget }) => writeRemark(review, currentTarget.value)}
        onKeyDown={(event) => isSendKey(event) && onSubmit(event)}
      />
      {card.offered.includes("route") ? (
        <button type="submit" class="primary" aria-disabled={isSending}>
          Send review
        </button>
      ) : (
        <small>{name} takes no feedback now.</small>
      )}
      <Refusal text={failure?.message} />
    </form>
  );
}
