/** The pieces that the App's comments are made of. */

import { type Card, cardName, runPath } from "../../core/model/card.js";
import type { Feedback } from "../../core/model/feedback.js";
import { type Finding, placeOfFinding } from "../../core/model/findings.js";
import type { Hold } from "../../core/model/holds.js";
import type { Context } from "../../core/ports/context.js";
import { publishingRun } from "../../core/rules/cards/lookups.js";
import { asSettled } from "../../core/rules/cards/ownership.js";
import { turnOf } from "../../core/rules/cards/turn.js";
import type { Offer } from "../../core/rules/commands/command.js";
import { commentWordOf, usageOf } from "../../core/rules/commands/comment-words.js";
import { holdOf } from "../../core/rules/holds/find.js";
import { phraseFor, remediesFor, wordRemedy } from "../../core/rules/holds/remedies.js";
import { ASK_OPERATOR, holdSpec, questionIn } from "../../core/rules/holds/table.js";
import { gateHold } from "../../core/rules/pulls/gate.js";
import { failedRunOf } from "../../core/rules/runs/failure.js";
import { withoutLocalImages } from "../../core/text/local-images.js";
import { code, fenced } from "../../core/text/markdown.js";
import { clip, oneLine, paragraphs } from "../../core/text/plain.js";
import { DELETED } from "../../core/text/quotes.js";
import { sanitizeMarkdown } from "../../core/text/sanitize.js";
import { cautionsOf } from "../../core/views/cautions.js";
import type { GitHubContext } from "../scope.js";

const EXCERPT_CHARACTERS = 80;
const MOST_LISTED = 20;
const LONGEST_TEXT = 20_000;
const LONGEST_SUMMARY = 4000;

/** An agent's or a user's text, safe to post. It is cut first, so that no cut leaves a code block open. */
export const safe = (text: string, limit: number = LONGEST_TEXT): string =>
  sanitizeMarkdown(withoutLocalImages(clip(text, limit)));

/** A code span keeps whatever it says from being read as Markdown. */
const excerptOf = (body: string): string =>
  body === DELETED
    ? body
    : code(safe(oneLine(clip(body, 10 * EXCERPT_CHARACTERS)), EXCERPT_CHARACTERS).replaceAll("&lt;", "<"));

/** Names an item in a line. */
export function describeItem({ kind, author, body, posting }: Feedback): string {
  if (kind === "check") return `The failed check ${code(author)}`;
  if (kind === "edit") return `The edit of the task by ${author}`;
  if (kind === "conflict") return "The merge conflict";
  const name = kind === "finding" ? "The reviewer" : author;
  return `${posting ? `[${name}](${posting.url})` : name}: ${excerptOf(body)}`;
}

/** Names each in a line. They have been posted whole. */
export function listFindings(findings: Finding[]): string {
  const lines = findings.slice(0, MOST_LISTED).map((finding) => {
    const { path, line } = placeOfFinding(finding);
    const { optional, posting, body } = finding;
    const name = optional ? "Optional" : "Finding";
    const place =
      path === null ? "" : ` on ${safe(code(clip(path, 2 * EXCERPT_CHARACTERS) + (line ? `:${line}` : "")))}`;
    return `- ${posting ? `[${name}](${posting.url})` : name}${place}: ${excerptOf(body)}`;
  });
  return [...lines, ...(findings.length > MOST_LISTED ? [`- And ${findings.length - MOST_LISTED} more`] : [])].join(
    "\n",
  );
}

/** On GitHub a remedy is a comment, where there is one for it. No comment reaches a question's card. */
function asComment(card: Card, offer: Offer): string | null {
  if (card.kind === "question") return null;
  if (offer.name === "route") return "say here what should change";
  const word = commentWordOf(offer.name);
  if (!word || (offer.name === "assign" && offer.role !== "author")) return `${phraseFor(offer)} on the board`;
  const usage = offer.name === "allow" ? `/kanban ${word} ${offer.commit}` : usageOf(word);
  return `${offer.name === "archive" ? "give it up" : phraseFor(offer)} with ${code(usage)}`;
}

const linkToRest = ({ publicUrl }: GitHubContext, card: Card, runId: number): string =>
  publicUrl
    ? `[The run's transcript](${publicUrl}${runPath(card, runId)}) has the rest.`
    : `For the rest, ${ASK_OPERATOR} for the log of run ${runId}.`;

/** Whoever is to allow work should know what its author says of it, and of anything that it could not do. */
function authorsWords(context: Context, card: Card): string {
  const { summary, nothing_to_do, blocked } = publishingRun(context, card)?.result ?? {};
  const said = paragraphs(...new Set([summary, nothing_to_do, blocked?.reason]));
  return said && paragraphs("The author says:", safe(said, LONGEST_SUMMARY));
}

export function describeHold(github: GitHubContext, card: Card, hold: Hold): string {
  const { context } = github;
  const isAnswerable =
    questionIn(hold) !== null && remediesFor(context, card, hold).some(({ name }) => name === "route");
  const remedy = isAnswerable
    ? "Answer here and the work goes on."
    : wordRemedy(context, card, hold, { word: (offer) => asComment(card, offer), isPublic: true });
  const run = failedRunOf(context, card, hold);
  return paragraphs(
    safe(holdSpec(hold).detail(hold, card)),
    run !== null && linkToRest(github, card, run),
    safe(remedy),
    hold.reason === "awaiting_allow" && authorsWords(context, card),
  );
}

const TURNS = {
  author: "The author's turn",
  reviewer: "The reviewer's turn",
  answerer: "The answerer's turn",
  maintainer: "A maintainer's turn",
  board: "Waiting",
  nobody: "Finished",
} as const;

export function headline(context: Context, given: Card): string {
  const card = asSettled(given);
  const isReviewed = card.kind === "review" && card.lane === "acceptance";
  const { who } = turnOf(context, card);
  return `${isReviewed && who === "nobody" ? "Reviewed" : TURNS[who]} (${cardName(card)}, ${gateHold(context, card) ? "held" : card.lane})`;
}

export const describeCautions = (context: Context, card: Card): string =>
  paragraphs(...cautionsOf(context, card).map((caution) => safe(caution)));

/** Whose turn it is, and why. */
export function describeTurn(github: GitHubContext, given: Card, turnIn: typeof turnOf = turnOf): string {
  const { context } = github;
  const card = asSettled(given);
  const hold = holdOf(context, card);
  return paragraphs(
    `**${headline(context, card)}**`,
    hold ? describeHold(github, card, hold) : safe(turnIn(context, card).detail),
    describeCautions(context, card),
  );
}

export const describeSettingsError = (error: string): string =>
  paragraphs(
    "`.github/kanbounce.yml` has a mistake. Until it is fixed, the last good settings apply and no bot is trusted.",
    fenced(clip(error, LONGEST_TEXT)),
  );

/** The card's name, as a link to its page where the board has a public address. */
export const cardLink = ({ publicUrl }: GitHubContext, card: Card): string =>
  publicUrl ? `[${cardName(card)}](${publicUrl}/cards/${card.id})` : cardName(card);
