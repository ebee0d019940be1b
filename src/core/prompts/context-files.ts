/** What a run gets as files, since it is too long for a prompt. None of it is a stranger's, but for the task. */

import type { ContextFile } from "../model/brief.js";
import { askedOf, type Card, cardName } from "../model/card.js";
import type { Comment, Feedback } from "../model/feedback.js";
import type { Role } from "../model/runs.js";
import type { Context } from "../ports/context.js";
import { loadCard, pullOf, repoOf, settingsFor } from "../rules/cards/lookups.js";
import { findingThreads } from "../rules/evidence/findings.js";
import { outcomeOf } from "../rules/evidence/fixes.js";
import { amendmentsFor } from "../rules/plans/amendments.js";
import { viewPlan } from "../rules/plans/progress.js";
import { answersBeside, cardAskedAbout } from "../rules/questions/subject.js";
import { verificationOf } from "../rules/runs/verification.js";
import { fenced, proseOf } from "../text/markdown.js";
import { isoTime, paragraphs } from "../text/plain.js";
import { visibleText } from "../text/visible.js";
import { type Claim, findingsFor } from "./claim.js";
import { findingLines } from "./evidence.js";
import { describePlace, wordsOf } from "./items.js";

const MOST_LINKS = 10;
const MOST_LOGS = 5;
const MOST_PARENTS = 20;

/** What only GitHub has. */
export interface WantedContext {
  /** Issues and pull requests of the repository. */
  links: number[];
  logs: { item: number; job: number }[];
  diffs: { card: number; pull: number }[];
  /** The pull request whose threads may have been resolved. */
  threadsOf: number | null;
  /** The card, if writers may have resolved any of its findings. */
  findingsOf: Card | null;
}

export interface FetchedContext {
  files: ContextFile[];
  /** The first comment of each resolved thread. */
  resolved: number[];
}

/** Only the first, since each costs a run a file and a diff. */
export const parentsOf = (context: Context, card: Card): Card[] =>
  context.store.parents
    .of(card.id)
    .slice(0, MOST_PARENTS)
    .map(({ id }) => loadCard(context, id));

function linksIn(text: string, repoUrl: string, fullName: string): number[] {
  const escaped = (literal: string): string => literal.replace(/[^\w/]/g, "\\$&");
  const short = new RegExp(`(?<![\\w/&-])(?:(?:${escaped(fullName)})?#|GH-)(\\d{1,9})\\b`, "gi");
  const long = new RegExp(`${escaped(repoUrl)}/(?:issues|pull)/(\\d{1,9})\\b`, "gi");
  const found = [...(text.search(short) < 0 ? [] : proseOf(text).matchAll(short)), ...text.matchAll(long)];
  return found.map(([, number]) => Number(number));
}

export function wantedContext(context: Context, { card, items }: Claim): WantedContext {
  const { comments, feedback } = context.store;
  const repo = repoOf(context, card);
  const all = feedback.of(card.id);
  const said = [...items, ...all.toReversed()].filter(
    ({ source, state }) => source === "person" && state !== "withdrawn",
  );
  const texts = [card.title, card.body, ...said.map(({ body }) => body)];
  const links = new Set(repo ? texts.flatMap((text) => linksIn(text, repo.url, repo.fullName)) : []);
  const hasThreads = [...all, ...comments.of(card.id)].some(({ posting }) => posting?.threadId !== undefined);
  const own = [card.issue, card.pullNumber, askedOf(card)?.number];
  const reviewed = cardAskedAbout(context, card) ?? card;
  return {
    links: [...links].filter((number) => !own.includes(number)).slice(0, MOST_LINKS),
    logs: items.flatMap(({ id, jobId }) => (jobId === null ? [] : { item: id, job: jobId })).slice(0, MOST_LOGS),
    diffs: parentsOf(context, card).flatMap(({ id, pullNumber, repoId }) =>
      pullNumber !== null && repoId === card.repoId ? { card: id, pull: pullNumber } : [],
    ),
    threadsOf: hasThreads ? card.pullNumber : null,
    findingsOf: findingThreads(context, reviewed).length > 0 ? reviewed : null,
  };
}

function describeSaid(context: Context, said: Comment | Feedback, resolved: number[]): string {
  const { author, at, place, posting } = said;
  const item = "state" in said ? said : null;
  return paragraphs(
    `## ${author}, ${isoTime(at)}${item ? `: item ${item.id}, ${outcomeOf(context, item) ?? item.state}` : ""}`,
    describePlace(place, posting, resolved),
    fenced(wordsOf(said), "text"),
    item?.answer && paragraphs("The answer:", fenced(item.answer, "text")),
  );
}

/** An agent may repeat what it reads to people who cannot see that repository. A plan was accepted for all of its own. */
function isConfidential(context: Context, parent: Card, child: Card): boolean {
  const isElsewhere = child.repoId !== null && child.repoId !== parent.repoId;
  const isOnePlan = child.planId !== null && child.planId === parent.planId;
  return isElsewhere && !isOnePlan && repoOf(context, parent)?.isPublic === false;
}

function describeParent(context: Context, parent: Card): string {
  const pull = pullOf(context, parent);
  const summaries = context.store.runs
    .of(parent.id)
    .flatMap(({ role, state, result }) => (role === "author" && state === "succeeded" && result?.summary) || []);
  const where = pull ? ` Its pull request is ${pull.url}.` : parent.branch ? ` Its branch is ${parent.branch}.` : "";
  return paragraphs(
    `# ${cardName(parent)}, ${parent.lane}.${where}`,
    fenced(parent.title, "text"),
    ...summaries.map((summary) => fenced(summary, "text")),
  );
}

/** The card's own plan, or the one that it is a step of, with what the steps before it did. */
export function planText(context: Context, card: Card): string {
  const owner = card.planId === null ? card : loadCard(context, card.planId);
  const plan = viewPlan(context, owner);
  if (!plan) return "";
  const steps = plan.steps.map(({ key, title, body, after, repo, card: id, lane }) => {
    const facts = [
      id === card.id ? "yours" : lane,
      after.length > 0 && `after ${after.join(", ")}`,
      repo && `in ${repo}`,
    ];
    return paragraphs(`## ${key}: ${title}`, facts.filter(Boolean).join("; "), body);
  });
  // A plan from a private repository may hold more than its step in another should know.
  const task =
    owner.id !== card.id && owner.repoId === card.repoId && paragraphs("# The whole task", owner.title, owner.body);
  return paragraphs(plan.summary, ...steps, task);
}

export function instructionsFor(context: Context, card: Card, role: Role): string {
  const { instructions, review_instructions } = settingsFor(context, card);
  return paragraphs(instructions, role === "reviewer" && review_instructions);
}

export const descriptionOf = (context: Context, card: Card): string =>
  visibleText(pullOf(context, card)?.description ?? "");

const amendmentsText = (context: Context, card: Card): string =>
  paragraphs(...amendmentsFor(context, card).map((each) => describeSaid(context, each, [])));

/** Those that the board has itself. */
export function ownContextFiles(context: Context, { card, run }: Claim): (resolved: number[]) => ContextFile[] {
  const { comments, feedback } = context.store;
  const said = [
    ...comments.of(card.id).filter(({ kind }) => kind !== "audit"),
    ...feedback.of(card.id).filter(({ state, outcome }) => state !== "withdrawn" && outcome !== "ignored"),
    ...answersBeside(context, card),
  ].sort((a, b) => a.at - b.at);
  const outputs = verificationOf(card)?.outputs;
  const files = [
    { name: "task.md", about: "the task", text: paragraphs(card.title, card.body) },
    {
      name: "description.md",
      about: "the pull request's description",
      text: descriptionOf(context, card),
    },
    {
      name: "instructions.md",
      about: "the team's instructions",
      text: instructionsFor(context, card, run.role),
    },
    { name: "verify-work.log", about: "how verify fails on the work", text: outputs?.work ?? "" },
    { name: "verify-base.log", about: "how verify fails on the base", text: outputs?.base ?? "" },
    { name: "plan.md", about: "the whole plan", text: planText(context, card) },
    {
      name: "amendments.md",
      about: "what was said on the plan since it was accepted",
      text: amendmentsText(context, card),
    },
    ...parentsOf(context, card).map((parent) => ({
      name: `parent-${cardName(parent)}.md`,
      about: `what its parent ${cardName(parent)} did`,
      text: isConfidential(context, parent, card) ? "" : describeParent(context, parent),
    })),
  ];
  return (resolved) => {
    const text = said.map((each) => describeSaid(context, each, resolved)).join("\n\n");
    const findings = findingLines(findingsFor(context, card)).join("\n");
    return [
      { name: "conversation.md", about: "all that was said, with the answers", text },
      { name: "findings.md", about: "the findings that stand", text: findings },
      ...files,
    ].filter(({ text }) => text !== "");
  };
}
