/** One thread in a diff: feedback with its answer, a finding, or a comment that waits in the review. */

import { createContext, type JSX } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { revealName } from "../../core/text/invisible.js";
import { shortSha } from "../../core/text/plain.js";
import type { PlaceView } from "../../core/views/cards.js";
import { FeedbackList } from "../card/feedback.js";
import { FindingItem, FindingState } from "../card/findings.js";
import { useCell } from "../lib/cell.js";
import { isSendKey } from "../lib/shortcuts.js";
import { Markdown } from "../parts/markdown.js";
import { PatchView } from "./patch-view.js";
import { commentsIn, type DraftComment, drop, useReview, writeComment } from "./review.js";
import type { Thread } from "./threads.js";

interface Reviewing {
  card: CardPageAnswer;
  /** The comment whose form is open. */
  editing: string | null;
  edit(id: string | null): void;
}

/** So that threads follow the card, and the lines around them are not drawn again. */
export const Reviewing = createContext<Reviewing | null>(null);

const nameOf = ({ line, deleted }: PlaceView): string => `${deleted ? "deleted line" : "line"} ${line}`;

/** Its line's number, or else its file's heading. */
function openerOf(within: Element | null): HTMLElement | null | undefined {
  let row = within?.closest(".thread");
  while (row?.matches(".thread")) row = row.previousElementSibling;
  return row?.querySelector("button") ?? within?.closest("details")?.querySelector("summary");
}

function CommentForm(props: { comment: DraftComment; set(body: string): void; close(): void }): JSX.Element {
  const { comment, set, close } = props;
  const [id, area] = [useId(), useRef<HTMLTextAreaElement>(null)];
  useLayoutEffect(() => area.current?.focus(), []);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape" && !isSendKey(event)) return;
    // Escape means more to the page around it.
    event.stopPropagation();
    close();
  }
  return (
    <div class="field">
      <label for={id}>Feedback on {nameOf(comment.place)}</label>
      <textarea
        {...{ id, onKeyDown }}
        ref={area}
        rows={3}
        value={comment.body}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
    </div>
  );
}

function Waiting({ id, card, editing, edit }: Reviewing & { id: string }): JSX.Element | null {
  const review = useReview(card);
  const comment = commentsIn(useCell(review).typed).find((each) => each.id === id);
  const ref = useRef<HTMLDivElement>(null);
  if (!comment) return null;
  const isOpen = editing === id;
  function close(isKept: boolean): void {
    openerOf(ref.current)?.focus({ preventScroll: true });
    if (isOpen) edit(null);
    if (!isKept) drop(review, [id]);
  }
  const keep = (): void => close(comment.body.trim() !== "");
  return (
    <div ref={ref} class="waiting">
      {isOpen ? (
        <CommentForm comment={comment} set={(body) => writeComment(review, { ...comment, body })} close={keep} />
      ) : (
        <>
          <div class="line">
            <b>You</b> <code>{`${revealName(comment.place.path)}:${comment.place.line}`}</code>
            <span class="badge last warn">Not sent yet</span>
          </div>
          <Markdown text={comment.body} />
        </>
      )}
      <div class="buttons">
        <button type="button" class={isOpen ? "primary" : undefined} onClick={isOpen ? keep : () => edit(id)}>
          {isOpen ? "Add to review" : "Edit"}
        </button>
        <button type="button" onClick={() => close(false)}>
          Delete
        </button>
      </div>
    </div>
  );
}

function Sent({ thread, card }: { thread: Thread; card: CardPageAnswer }): JSX.Element {
  const finding = card.findings.find(({ id }) => id === thread.finding);
  const feedback = card.feedback.filter(
    ({ id, state }) => thread.feedback.includes(id) && !(finding && state === "withdrawn"),
  );
  if (feedback.length === 0) return <ol class="entries">{finding && <FindingItem {...{ finding, card }} />}</ol>;
  return (
    <>
      <FeedbackList card={{ ...card, feedback }} />
      {finding && (
        <div class="line">
          <FindingState finding={finding} />
        </div>
      )}
    </>
  );
}

/** `isAway`: it is not drawn at its line. */
export function ThreadBox({ thread, isAway }: { thread: Thread; isAway?: boolean }): JSX.Element | null {
  const reviewing = useContext(Reviewing);
  if (!reviewing) return null;
  const { place, isRewritten, draft } = thread;
  const isApart = isRewritten || (isAway && place.line !== null);
  return (
    <div class="thread">
      {isApart && (
        <div class="line">
          <span class="badge">{isRewritten ? "On an earlier version" : "Its line is not in this diff"}</span>
          {place.commit && <code>{shortSha(place.commit)}</code>}
        </div>
      )}
      {isApart && place.hunk && <PatchView patch={place.hunk.split("\n").slice(1).slice(-4).join("\n")} />}
      {draft ? <Waiting id={draft} {...reviewing} /> : <Sent thread={thread} card={reviewing.card} />}
    </div>
  );
}
