/** A card's review as it is being written. It is one draft, whichever of the card's diffs each comment was made in. */
import type { CardView, FeedbackView, PlaceView } from "../../core/views/cards.js";
import type { Tile } from "../../core/views/overview.js";
import { asTold, give } from "../actions/perform.js";
import { plainAction } from "../actions/table.js";
import { call, KeySpent } from "../lib/api.js";
import { type Cell, useCell } from "../lib/cell.js";
import { type Draft, sendDraft, useDraft, type Values } from "../lib/drafts.js";

export interface DraftComment {
  /** Its field in the draft. */
  id: string;
  place: PlaceView;
  body: string;
}

/** The field of the overall remark. Each other field is a comment, as JSON. */
const REMARK = "feedback";

type Named = Pick<CardView, "id" | "created_at">;

/** It outlasts its tab. The time is in its name since another board at this address has had a card of the same number. */
export const useReview = ({ id, created_at }: Named): Cell<Draft> =>
  useDraft(`review K${id} ${created_at}`, localStorage);

export const remarkIn = (typed: Values): string => typed[REMARK] ?? "";

/** With those that are still blank. */
export const commentsIn = (typed: Values): DraftComment[] =>
  Object.entries(typed).flatMap(([id, json]) => (id === REMARK ? [] : { id, ...JSON.parse(json) }));

export const writtenIn = (typed: Values): DraftComment[] => commentsIn(typed).filter(({ body }) => body.trim() !== "");

/** How many comments wait to be sent, the overall remark among them. */
export function useUnsent(card: Named): number {
  const { typed } = useCell(useReview(card));
  return writtenIn(typed).length + Number(remarkIn(typed).trim() !== "");
}

function write(review: Cell<Draft>, field: string, text: string): void {
  review.set({ ...review.value, typed: { ...review.value.typed, [field]: text } });
}

export const writeRemark = (review: Cell<Draft>, text: string): void => write(review, REMARK, text);

export const writeComment = (review: Cell<Draft>, { id, ...comment }: DraftComment): void =>
  write(review, id, JSON.stringify(comment));

export function drop(review: Cell<Draft>, fields: string[]): void {
  const kept = Object.entries(review.value.typed).filter(([field]) => !fields.includes(field));
  review.set({ ...review.value, typed: Object.fromEntries(kept) });
}

/** Returns the id of a new, blank comment. Earlier ones that were left blank go. */
export function startComment(review: Cell<Draft>, place: PlaceView): string {
  const id = `comment ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  const blank = commentsIn(review.value.typed).filter(({ body }) => body.trim() === "");
  drop(
    review,
    blank.map((comment) => comment.id),
  );
  writeComment(review, { id, place, body: "" });
  return id;
}

const gistOf = ({ body, place }: Pick<FeedbackView, "body" | "place">): string =>
  JSON.stringify([body.trim(), place && [place.path, place.line, place.deleted, place.commit]]);

/** After a try whose reply was lost, only the card can tell which of the words have arrived. */
async function dropArrived(review: Cell<Draft>, cardId: number): Promise<void> {
  const arrived = new Set((await call<CardView>("GET", `/api/v1/cards/${cardId}`)).feedback.map(gistOf));
  const { typed } = review.value;
  const all = [{ id: REMARK, body: remarkIn(typed), place: null }, ...commentsIn(typed)];
  drop(
    review,
    all.filter((each) => arrived.has(gistOf(each))).map(({ id }) => id),
  );
}

function fieldsOf(typed: Values): object {
  const comments = writtenIn(typed).map(({ body, place }) => ({ body, ...place }));
  return { feedback: remarkIn(typed).trim() || undefined, comments: comments.length > 0 ? comments : undefined };
}

export const hasWords = (typed: Values): boolean => writtenIn(typed).length > 0 || remarkIn(typed).trim() !== "";

/** Tells whether the card goes back to its author for it. What is typed meanwhile stays for the next review. */
export async function sendReview(review: Cell<Draft>, seen: Tile): Promise<boolean> {
  const { typed } = review.value;
  const route = plainAction("route");
  let isRouted = false;
  await sendDraft(review, async (key) => {
    try {
      const answer = await give(route, asTold(route, seen), key, fieldsOf(typed));
      isRouted = "routed" in answer && answer.routed;
      const untouched = Object.keys(typed).filter((field) => review.value.typed[field] === typed[field]);
      drop(review, untouched);
    } catch (error) {
      if (!(error instanceof KeySpent)) throw error;
      // Before the draft gets a new key, under which these words would count again.
      await dropArrived(review, seen.id);
      if (hasWords(review.value.typed)) throw error;
    }
  });
  return isRouted;
}
