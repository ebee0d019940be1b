/** What was said and done on a card, as a prompt quotes it. */

import type { Comment, Feedback, LostFix, Place, Posting } from "../model/feedback.js";
import type { Run } from "../model/runs.js";
import type { ShownOutcome } from "../rules/evidence/fixes.js";
import { code, fenced } from "../text/markdown.js";
import { clip, firstLine, paragraphs, shortSha } from "../text/plain.js";
import { postedText } from "../text/visible.js";

/** The past is context, so it is cut to size; open items never are. */
export const EARLIER_TEXT = 1500;
const HUNK_LINES = 30;

export const quote = (text: string): string => fenced(text, "text");

/** A check's log, or text from the API, was never drawn as Markdown, and so hides nothing. */
export const wordsOf = (said: Pick<Comment | Feedback, "author" | "body" | "posting">): string =>
  said.posting ? postedText(said) : said.body;

export function describePlace(place: Place | null, posting: Posting | null, resolved: number[]): string {
  const isResolved = posting?.threadId !== undefined && resolved.includes(posting.threadId);
  if (!place) return posting?.url ?? "";
  const { path, line, startLine, outdated, deleted } = place;
  const lines = line === null ? "the whole file" : startLine ? `lines ${startLine} to ${line}` : `line ${line}`;
  const version = deleted
    ? " of the base's version, which the change deleted"
    : outdated
      ? " of an earlier commit"
      : "";
  return [`On ${code(path)}, ${lines}${version}.`, isResolved && "Its thread is resolved.", posting?.url]
    .filter(Boolean)
    .join(" ");
}

export const describeLoss = ({ head, by }: LostFix): string =>
  `A push${by ? ` by ${by}` : ""}, to ${shortSha(head)}, has removed the fix for this.`;

const saying = (author: string, text: string): string =>
  paragraphs(`${author} wrote:`, quote(clip(text, EARLIER_TEXT)));

export const describeComment = (comment: Comment, resolved: number[]): string =>
  paragraphs(
    comment.place && describePlace(comment.place, comment.posting, resolved),
    saying(comment.author, wordsOf(comment)),
  );

export const describeQuestion = (question: Feedback): string =>
  paragraphs(saying(question.author, wordsOf(question)), saying("In answer, another agent", question.answer ?? ""));

export function describeItem(item: Feedback, resolved: number[]): string {
  const { id, kind, author, body, place, posting, lostFix } = item;
  const hunk = place?.hunk?.split("\n").slice(-HUNK_LINES).join("\n");
  const thread = (posting?.thread ?? []).map((post) => saying(post.author, postedText(post)));
  return paragraphs(
    `### Item ${id}: ${kind} from ${author}`,
    describePlace(place, posting, resolved),
    hunk && fenced(hunk, "diff"),
    thread.length > 0 && paragraphs("Earlier in its thread:", ...thread, "The item itself:"),
    quote(wordsOf({ author, body, posting })),
    lostFix && `${describeLoss(lostFix)} Make it again.`,
    /^\s*`{3,}suggestion/m.test(body) && "Its suggestion block is the exact text proposed for those lines.",
  );
}

export type Answered = Omit<Feedback, "outcome"> & { outcome: ShownOutcome | null };

const OUTCOMES: Partial<Record<ShownOutcome, string>> = {
  claimed: "called fixed, though nothing was changed",
  removed: "fixed, and then removed by a later push",
};

/** One part for the run, and one for each item that it answered. A check's log is of an earlier commit, and is left out. */
export function describeRun(run: Run, answered: Answered[], resolved: number[]): string[] {
  const { summary, verdict, blocked } = run.result ?? {};
  const ending = run.state === "succeeded" ? (verdict ?? "finished") : run.state.replace("_", " ");
  const text = run.state === "succeeded" ? summary : run.error;
  if (ending === "finished" && !text && !blocked && answered.length === 0) return [];
  return [
    paragraphs(
      `### The ${run.role} ${run.profile}: ${ending}`,
      text && quote(clip(text, EARLIER_TEXT)),
      blocked && paragraphs("It stopped, and said:", quote(clip(blocked.reason, EARLIER_TEXT))),
    ),
    ...answered.map(({ kind, author, body, place, posting, outcome, answer }) =>
      paragraphs(
        `It was asked (${kind} from ${author}${place ? `, on ${code(place.path)}` : ""}):`,
        quote(clip(kind === "check" ? firstLine(body) : wordsOf({ author, body, posting }), EARLIER_TEXT)),
        `Outcome: ${(outcome && OUTCOMES[outcome]) ?? outcome}.${resolved.includes(posting?.threadId ?? 0) ? " Its thread is resolved." : ""}`,
        answer && quote(clip(answer, EARLIER_TEXT)),
      ),
    ),
  ];
}
