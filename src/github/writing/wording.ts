/** The pieces that the App's comments are made of. */

import type { Context } from "../../core/context.js";
import { holdOf } from "../../core/holds.js";
import type { Card, Feedback, Hold } from "../../core/model.js";
import { cardName, clip, oneLine, paragraphs } from "../../core/text.js";
import { turnOf } from "../../core/views/turn.js";
import { code, fenced } from "../../core/words/markdown.js";
import { sanitizeMarkdown } from "../../core/words/sanitize.js";

const EXCERPT_CHARACTERS = 80;
const LONGEST_TEXT = 20_000;

/** An agent's or a user's text, safe to post. It is cut first, so that no cut leaves a code block open. */
export const safe = (text: string, limit: number = LONGEST_TEXT): string => sanitizeMarkdown(clip(text, limit));

/** Names an item in a line. A code span keeps whatever it says from being read as Markdown. */
export function describeItem({ kind, author, body, posting }: Feedback): string {
  if (kind === "check") return `The failed check ${code(author)}`;
  if (kind === "conflict") return "The merge conflict";
  const excerpt = code(safe(oneLine(clip(body, 10 * EXCERPT_CHARACTERS)), EXCERPT_CHARACTERS).replaceAll("&lt;", "<"));
  return `${posting ? `[${author}](${posting.url})` : author}: ${excerpt}`;
}

/** On GitHub, the remedy is a comment and not a shell command. */
function remedyOf({ reason, remedy }: Hold): string {
  if (reason === "needs_input")
    return "Answer here and the work goes on, or comment `/kanban unblock` to leave it to the agent.";
  const translated = remedy
    .replace(/Route feedback to the author \(kanbounce route [^)]*\)/, "Say here what should change")
    .replace(/\(kanbounce (unblock|resume) K\d+\)/, "with `/kanban $1`")
    .replace(/\(kanbounce allow K\d+ (\w+)\)/, "with `/kanban allow $1`")
    .replace("Then unblock the card.", "Then comment `/kanban unblock`.");
  return safe(translated);
}

export const describeHold = (hold: Hold): string => paragraphs(safe(hold.detail), remedyOf(hold));

const TURNS = {
  author: "The author's turn",
  reviewer: "The reviewer's turn",
  maintainer: "A maintainer's turn",
  board: "Waiting",
  nobody: "Finished",
} as const;

export const headline = (context: Context, card: Card): string =>
  `${TURNS[turnOf(context, card).who]} (${cardName(card)}, ${card.lane})`;

/** Whose turn it is, and why. */
export function describeTurn(context: Context, card: Card): string {
  const hold = holdOf(context, card);
  return paragraphs(`**${headline(context, card)}**`, hold ? describeHold(hold) : safe(turnOf(context, card).detail));
}

export const describeSettingsError = (error: string): string =>
  paragraphs(
    "`.github/kanbounce.yml` has a mistake. Until it is fixed, the last good settings apply and no bot is trusted.",
    fenced(clip(error, LONGEST_TEXT)),
  );
