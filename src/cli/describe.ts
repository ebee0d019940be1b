/** Cards in words. */

import type { CardAnswer } from "../api/cards.js";
import { cardName } from "../core/model/card.js";
import { abridge, oneLine, paragraphs, shortSha } from "../core/text/plain.js";
import type { CardSummary, CardView, FeedbackView, FindingView } from "../core/views/cards.js";
import { awaitsAllow, describeEvent, listsIn, ownComments, stateOfRun } from "../core/views/narrate.js";
import { describeSpending } from "../core/views/stats.js";
import { COST_HEADINGS, costCells } from "./costs.js";
import { filledTable } from "./table.js";
import { printable } from "./terminal.js";

type Fact = [label: string, value: string | number | null | undefined];

const LABEL_WIDTH = 14;
const LONGEST_EVENT = 500;
const RUN_HEADINGS = ["RUN", "ROLE", "PROFILE", "STATE", ...COST_HEADINGS, "SUMMARY"];

const indent = (text: string, by = 2): string => text.replace(/^(?=.)/gm, " ".repeat(by));

const names = (ids: number[]): string => ids.map((id) => cardName({ id })).join(", ");

export function laneOf(card: CardSummary): string {
  const notes = [card.paused && "paused", awaitsAllow(card) && "waits to be allowed"].filter(Boolean);
  return notes.length > 0 ? `${card.lane} (${notes.join(", ")})` : card.lane;
}

/** Where a card stands after a command. */
export function standing(card: CardSummary): string {
  const remedy = card.hold ? `\n${card.hold.remedy}` : "";
  return `${cardName(card)} is in ${laneOf(card)}. ${card.turn.detail}${remedy}`;
}

/** Leaves out those with nothing to tell. */
function facts(all: Fact[]): string {
  return all
    .filter(([, value]) => value)
    .map(([label, value]) => label.padEnd(LABEL_WIDTH) + indent(String(value), LABEL_WIDTH).trimStart())
    .join("\n");
}

function turnFacts(card: CardView): Fact[] {
  const { turn, hold } = card;
  return [
    ["Lane", laneOf(card)],
    ["Turn", hold ? turn.who : `${turn.who}: ${turn.detail}`],
    ["Hold", hold && `${hold.reason}: ${hold.detail}`],
    ["Remedy", hold?.remedy],
    ["Note", card.cautions.join("\n")],
  ];
}

function evidenceFacts({ evidence, pictures }: CardView): Fact[] {
  const shown = pictures.map(({ name, commit }) => `${name}${commit ? `, of ${shortSha(commit)}` : ""}`);
  return [
    ["Head", evidence?.commit],
    ...(evidence ? listsIn(evidence) : []).map(([heading, lines]): Fact => [heading, lines.join("\n")]),
    ["Pictures", shown.join("\n")],
  ];
}

const section = (title: string, entries: string[]): string =>
  entries.length === 0 ? "" : `${title}\n${indent(entries.join("\n"))}`;

/** One line whatever it quotes, so that no text can pass for an event of its own. */
export const eventInOneLine = (event: Parameters<typeof describeEvent>[0]): string =>
  abridge(oneLine(printable(describeEvent(event))), LONGEST_EVENT);

const placeOf = ({ path, line }: Pick<FeedbackView, "path" | "line">): string =>
  path === null ? "" : ` on ${path}${line === null ? "" : `:${line}`}`;

function findingEntry(finding: FindingView): string {
  const { reviewer, optional, resolved_by: by, body } = finding;
  const state = by === null ? `stands${optional ? ", optional" : ""}` : `resolved by ${by}`;
  return `${reviewer}${placeOf(finding)} (${state})\n${indent(body)}`;
}

function feedbackEntry(item: FeedbackView): string {
  const place = placeOf(item);
  const question = item.question === null ? "" : `${indent(`Question: ${item.question}`)}\n`;
  const answer = item.answer ? `\n${indent(`Answer: ${item.answer}`)}` : "";
  const state = item.is_claim ? "claimed fixed, with no commit" : (item.outcome ?? item.state);
  return `${item.author}${place} (${state})\n${question}${indent(item.body)}${answer}`;
}

function planSection({ plan }: CardView): string {
  if (!plan) return "";
  const steps = plan.steps.map(({ key, title, body, after, repo, card, turn, issue_url, pull_request_url }, at) => {
    const state = [
      card !== null && `${cardName({ id: card })}: ${turn}`,
      after.length > 0 && `after ${after.join(", ")}`,
      repo && `in ${repo}`,
    ];
    // Once a step has a card, its text is there.
    const lines = [state.filter(Boolean).join("; "), issue_url, pull_request_url, card === null && body];
    return [`${at + 1}. ${title} (${key})`, ...lines.flatMap((line) => (line ? indent(line, 3) : []))].join("\n");
  });
  const title = plan.accepted_by === null ? "Plan, not yet accepted" : `Plan, accepted by ${plan.accepted_by}`;
  return section(title, [plan.summary, ...steps].filter(Boolean));
}

function stuckSection({ stuck }: CardAnswer): string {
  const entries = stuck.map(({ id, kind, state, error }) => {
    const outlook = state === "retrying" ? "is being retried" : `was set aside (kanbounce queue --retry ${id})`;
    return `${id}, ${kind}, ${outlook}\n${indent(error)}`;
  });
  return section("Stuck", entries);
}

const underTitle = (card: CardView, parts: string[]): string =>
  paragraphs(`${cardName(card)}  ${card.title}`, ...parts);

export function explainCard(card: CardAnswer, pendingItems: FeedbackView[]): string {
  const pending = pendingItems.map(feedbackEntry);
  return underTitle(card, [
    facts(turnFacts(card)),
    stuckSection(card),
    section("Pending feedback", pending) || "No feedback is pending.",
  ]);
}

export function describeCard(card: CardAnswer, width: number): string {
  const runs = card.runs.map((run) => [
    ...[String(run.id), run.role, run.profile, run.verdict ?? stateOfRun(card, run)],
    ...costCells(run),
    run.error ?? run.summary,
  ]);
  const context = card.context.map(
    ({ id, author, body, why }) => `${author}: ${why} (kanbounce promote ${cardName(card)} ${id})\n${indent(body)}`,
  );
  const comments = ownComments(card).map(({ author, at, body }) => `${author}, ${at}\n${indent(body)}`);
  const events = card.events.map((event) => `${event.at}  ${eventInOneLine(event)}`);
  return underTitle(card, [
    facts([
      ...turnFacts(card),
      ...evidenceFacts(card),
      ["Kind", { change: null, plan: "plan", review: "review only", question: "question" }[card.kind]],
      ["Step of", card.step_of && cardName({ id: card.step_of })],
      ["Stacked on", card.stacked_on && cardName({ id: card.stacked_on })],
      ["Repository", card.local_repo ?? card.repo],
      ["Issue", card.issue && `#${card.issue}`],
      ["Pull request", card.pull_request && `${card.pull_request.url} (${card.pull_request_state})`],
      ["Branch", card.branch],
      ["Base", card.base],
      ["Unpushed", card.has_unpushed_work ? "work is kept for the next run" : null],
      ["Author", card.author],
      ["Reviewer", card.reviewer ?? "none"],
      ["Skills", card.skills.join(", ")],
      ["Priority", card.priority],
      ["Parents", names(card.parents)],
      ["Children", names(card.children)],
      ["Review rounds", card.review_rounds],
      ["Failures", card.failures],
      ["Spent", card.spending.runs && describeSpending(card.spending)],
    ]),
    stuckSection(card),
    indent(card.body),
    section("Answer", card.answer ? [card.answer] : []),
    planSection(card),
    section("Runs", runs.length === 0 ? [] : [filledTable(RUN_HEADINGS, runs, width - 2)]),
    section(
      "Notes on runs",
      card.runs.flatMap(({ id, notes }) => notes.map((note) => `${id}: ${note}`)),
    ),
    section("How the proof fails without the change", card.proof ? [`$ ${card.proof.command}`, card.proof.output] : []),
    section("Findings", card.findings.map(findingEntry)),
    section("Feedback", card.feedback.map(feedbackEntry)),
    section("Context, not acted on", context),
    section("Comments", comments),
    section("Events", events),
  ]);
}
