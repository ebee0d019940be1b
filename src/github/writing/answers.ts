/** Words the board's messages as plain writes. */

import { type Card, cardName, planOf } from "../../core/model/card.js";
import type { Feedback } from "../../core/model/feedback.js";
import { isFinished } from "../../core/model/lanes.js";
import type { Answer, Attention, CardMessage, Write } from "../../core/model/outbox.js";
import type { Context } from "../../core/ports/context.js";
import { conversationOf, isMerged } from "../../core/rules/cards/lookups.js";
import { personToCall } from "../../core/rules/cards/turn.js";
import { changeBy, linkToCommits } from "../../core/rules/evidence/fixes.js";
import { holdCalledTo } from "../../core/rules/pulls/calls.js";
import { checksOf } from "../../core/rules/pulls/readiness.js";
import { isStackStuck } from "../../core/rules/pulls/stacks.js";
import { paragraphs, shortSha } from "../../core/text/plain.js";
import { DELETED } from "../../core/text/quotes.js";
import type { GitHubContext } from "../scope.js";
import { describeCautions, describeHold, describeItem, headline, safe } from "./wording.js";

type Answered = Answer & { item: Feedback };

/** What a run has changed, and its commits in words. */
interface Change {
  kindFor(item: Feedback): ReturnType<typeof changeBy>;
  commits: string | null;
}

/** Keeps a run's one reply within GitHub's limit, or splits it where it cannot be. */
const REPLY_CHARACTERS = 50_000;
const MOST_ANSWERS = 100;
const LONGEST_ANSWER = 8000;

function outcomeOf({ outcome, item }: Answered, { kindFor, commits }: Change): string {
  const kind = kindFor(item);
  if (outcome === "fixed" && kind === "plan") return "Changed in the plan.";
  if (outcome === "fixed" && kind === "description") return "Fixed in the title or description.";
  if (outcome === "fixed") return commits ? `Fixed in ${commits}.` : "Reported as fixed, but no new commit was made.";
  if (outcome === "declined") return "Declined.";
  if (outcome === "answered") return "Answered.";
  return `Left unanswered by the author${commits ? `, who pushed ${commits}` : ""}.`;
}

function wordAnswer(answer: Answered, change: Change, named: boolean): string {
  // The ledger has the answer less any words that were deleted since.
  const body = safe((answer.item.body === DELETED ? answer.item.answer : answer.body) ?? "", LONGEST_ANSWER);
  // An answer to a question needs no label.
  const outcome = answer.outcome === "answered" && body ? "" : `**${outcomeOf(answer, change)}**`;
  const isPlainLine = /^[\p{L}\p{N}].*$/u.test(body);
  return paragraphs(
    named && `> ${describeItem(answer.item)}`,
    ...(isPlainLine ? [`${outcome} ${body}`.trim()] : [outcome, body]),
  );
}

const postOf = ({ item, version }: Answered): string[] => (version ? [`${item.key}@${version}`] : []);

export function inComments(number: number, parts: { body: string; answers?: string[] }[]): Write[] {
  const comments: { body: string; answers: string[] }[] = [];
  for (const { body, answers = [] } of parts) {
    const last = comments.at(-1);
    if (last && last.body.length + body.length < REPLY_CHARACTERS && last.answers.length < MOST_ANSWERS)
      Object.assign(last, { body: paragraphs(last.body, body), answers: [...last.answers, ...answers] });
    else comments.push({ body, answers });
  }
  return comments.map((comment) => ({ kind: "comment", number, ...comment }));
}

/** One reply in each thread, and one for all the rest. */
export function wordAnswers(
  { context }: GitHubContext,
  card: Card,
  message: CardMessage & { kind: "answers" },
): Write[] {
  const { answers, commit } = message;
  const run = context.store.runs.get(message.runId);
  const link = commit && linkToCommits(context, card, run, commit);
  const change: Change = {
    kindFor: (item) => changeBy(context, run, commit, item),
    commits: link ? `[these commits](${link})` : commit && shortSha(commit),
  };
  const threads = new Map<number, Answered[]>();
  const loose: Answered[] = [];
  for (const answer of answers) {
    const item = context.store.feedback.get(answer.feedbackId);
    if (!item) continue;
    const threadId = item.posting?.threadId;
    if (threadId === undefined) loose.push({ ...answer, item });
    else threads.set(threadId, [...(threads.get(threadId) ?? []), { ...answer, item }]);
  }
  const replies = [...threads].flatMap(([threadId, said]): Write[] => {
    const number = said[0]?.item.posting?.number ?? 0;
    const body = paragraphs(...said.map((answer) => wordAnswer(answer, change, said.length > 1)));
    const fixed = commit !== null && said.every(({ outcome }) => outcome === "fixed");
    return [
      { kind: "reply", number, threadId, body, answers: said.flatMap(postOf) },
      ...(fixed ? [{ kind: "resolve", number, threadId } as const] : []),
    ];
  });
  // An item is answered where it was said.
  const placeOf = ({ item }: Answered): number | null => item.posting?.number ?? conversationOf(context, card);
  const comments = [...new Set(loose.map(placeOf))].flatMap((number) => {
    const said = loose.filter((answer) => placeOf(answer) === number);
    // With no reply at all to read, the run's summary is the best account of what happened.
    const summary = answers.some(({ body }) => body) ? undefined : run?.result?.summary;
    const account = summary ? [{ body: paragraphs("The author's summary:", safe(summary)) }] : [];
    return number === null
      ? []
      : inComments(number, [
          ...said.map((answer) => ({ body: wordAnswer(answer, change, true), answers: postOf(answer) })),
          ...account,
        ]);
  });
  return [...replies, ...comments];
}

/** A new comment, since an edit of the status notifies nobody. */
function callOut(context: Context, card: Card, title: string, text: string): Write[] {
  const number = conversationOf(context, card);
  const called = personToCall(context, card);
  const body = paragraphs(`${called ? `@${called} ` : ""}**${title}**`, text, describeCautions(context, card));
  return number === null ? [] : [{ kind: "comment", number, body }];
}

export function wordAttention(github: GitHubContext, card: Card, call: Attention): Write[] {
  const { context } = github;
  const hold = holdCalledTo(context, card, call);
  // With nobody to call, it would only say the status again.
  if (!hold || (hold.reason === "awaiting_allow" && personToCall(context, card) === null)) return [];
  return callOut(context, card, headline(context, card), describeHold(github, card, hold));
}

export const wordCaution = ({ context }: GitHubContext, card: Card): Write[] =>
  (checksOf(context, card).stuck || isStackStuck(context, card)) && !isFinished(card)
    ? callOut(context, card, headline(context, card), "")
    : [];

export const wordNothingToDo = (card: Card, reason: string): Write[] =>
  card.issue === null
    ? []
    : [
        {
          kind: "comment",
          number: card.issue,
          body: paragraphs(
            safe(reason),
            `<sub>The agent has changed nothing, and ${cardName(card)} is done. To have something changed, say what, and comment \`/kanban start\`.</sub>`,
          ),
        },
      ];

/** A pull request's status has its author's summaries. Until there is one, a question brings the summary with it. */
function summaryBeside(context: Context, card: Card, question: string): string | false {
  if (card.pullNumber !== null) return false;
  const asking = context.store.runs.of(card.id).findLast(({ result }) => result?.blocked);
  const summary = asking?.result?.summary?.trim() ?? "";
  return !question.includes(summary) && paragraphs("The agent's summary:", safe(summary));
}

export function wordQuestion(github: GitHubContext, card: Card, question: CardMessage & { kind: "question" }): Write[] {
  const { context } = github;
  const hold = holdCalledTo(context, card, question);
  const text = hold ? describeHold(github, card, hold) : safe(question.text);
  return callOut(
    context,
    card,
    `A question from the agent (${cardName(card)})`,
    paragraphs(text, summaryBeside(context, card, question.text)),
  );
}

export function wordOvertaken({ context }: GitHubContext, card: Card, feedbackIds: number[]): Write[] {
  const number = card.pullNumber ?? card.issue;
  const items = feedbackIds.flatMap((id) => context.store.feedback.get(id) ?? []);
  if (number === null) return [];
  const waitsMerged = isMerged(context, card) && !isFinished(card);
  const ending = planOf(card)?.acceptedBy ? "accepted" : waitsMerged ? "merged" : "finished";
  const intro = `${cardName(card)} was ${ending} before this feedback was dealt with:`;
  return inComments(
    number,
    [intro, ...items.map((item) => `- ${describeItem(item)}`)].map((body) => ({ body })),
  );
}
