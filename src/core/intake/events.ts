/** What a label, an edit of the issue, a closing, a reopening or a removal does. */

import { apply } from "../door/apply.js";
import { GITHUB, person } from "../model/actors.js";
import { type Card, cardName } from "../model/card.js";
import type { Copy, Edit, Fact, Handling, Meaning, Post, Turning } from "../model/facts.js";
import { isFinished } from "../model/lanes.js";
import { momentOf, wholeSecond } from "../model/timeline.js";
import type { Context } from "../ports/context.js";
import { sayIn } from "../rules/cards/messages.js";
import { isSameTask } from "../rules/feedback/task-edits.js";
import { movedOnNotice } from "../rules/pulls/life.js";
import { asOf } from "../rules/timeline/moments.js";
import { issueTenureOf, liveCardOf, reconsider, rejudgeEdit } from "../rules/timeline/tenures.js";
import { code } from "../text/markdown.js";
import { type Batch, decideIn } from "./batch.js";
import { answerDescription } from "./calls.js";
import type { Decision } from "./decide.js";
import {
  adoptPullRequest,
  type IssueOpening,
  mayHaveChanged,
  type PullOpening,
  refusalOf,
  startIssue,
  taskOf,
} from "./opening.js";
import { isSinceWatched } from "./watching.js";

type Result = Pick<Handling, "cardId" | "meaning">;

/** A writer has put the label on again, and so stands behind the words that they saw. */
function renewTask(context: Context, card: Card, by: string, opening: IssueOpening): void {
  const task = issueTenureOf(context, card)?.task;
  const words = taskOf(opening);
  if (!task || opening.updatedAt < task.at || isSameTask(task, words) || mayHaveChanged(context, opening)) return;
  apply(context, GITHUB, card.id, { name: "task_edited", ...words, by, at: opening.updatedAt, byStranger: true });
  rejudgeEdit(context, opening.repo.id, opening.number);
}

/** Returns why no card was made, if one was asked for. */
function startByLabel(context: Context, by: string, opening: IssueOpening | PullOpening): string | null {
  const card = liveCardOf(context, { repoId: opening.repo.id, number: opening.number });
  if (card?.kind === "review" || (!card && "found" in opening)) {
    const refusal = "found" in opening && refusalOf(context, () => adoptPullRequest(context, person(by), opening));
    return refusal ? `No card was made. ${refusal}` : null;
  }
  if (card) apply(context, GITHUB, card.id, { name: "start_repeated", by });
  if ("found" in opening) return null;
  if (card) {
    renewTask(context, card, by, opening);
    return null;
  }
  if (mayHaveChanged(context, opening))
    return "This issue may have been edited since it was labelled. Read it, then take the label off and put it on again.";
  const refusal = refusalOf(context, () => startIssue(context, person(by), opening, {}));
  return refusal && `No card was made. ${refusal} Then put the label on again.`;
}

/** Someone with the triage role can label, and cannot start. Once in a conversation, or they could make the App talk. */
function tellLabeller(context: Context, label: Turning): void {
  const { repoId, number, isPull, actor, at } = label;
  const repo = context.store.repos.get(repoId);
  const last = context.store.tenures.in(repoId, number).at(-1);
  const hadCard = last && (last.ended?.at ?? at) >= at;
  if (!repo || !isSinceWatched(repo, at) || hadCard) return;
  const body = `@${actor} The label starts an agent only when someone with write access puts it on. One of them can comment ${code(isPull ? "/kanban adopt" : "/kanban start")}.`;
  sayIn(context, label, { kind: "comment", number, body, once: "label" }, `label:${repoId}#${number}`);
}

function takeLabel(
  { context, findings, voice, requests }: Batch,
  label: Fact<Turning>,
  { meaning, because }: Decision,
): void {
  const opening = findings.openings.get(label.key);
  if (label.standing === "outsider" && requests.every(({ number }) => number !== label.number))
    tellLabeller(context, label);
  if (meaning === "context" || !opening || label.actor === null) return;
  const refusal = because
    ? "The label made no card, since the card here later left, or was finished or cancelled. Put it on again if it still applies."
    : startByLabel(asOf(context, momentOf(label)), label.actor, opening);
  // A later request gets its own answer.
  if (refusal && requests.every(({ number }) => number !== label.number)) voice.explain(label, refusal);
}

/** Only writers change a task. What strangers alone have edited is passed over, and what both may have is refused. */
function takeEdit({ context, findings, voice }: Batch, edit: Fact<Edit>, card: Card): Meaning {
  const task = issueTenureOf(context, card)?.task;
  if (!task || isSameTask(task, edit) || edit.changedAt < wholeSecond(task.at)) return "context";
  const isOnlyEdit = edit.before && isSameTask(task, edit.before);
  const own = { login: edit.actor, isWriter: edit.standing === "writer", at: edit.at };
  const editors = isOnlyEdit ? [own] : (findings.editors.get(edit.key) ?? []);
  const last = editors.findLast(({ isWriter }) => isWriter);
  if (last?.login && editors.every(({ isWriter }) => isWriter)) {
    const words = { title: edit.title, body: edit.body, by: last.login, at: edit.changedAt, byStranger: false };
    const { result, message } = apply(asOf(context, { at: last.at }), GITHUB, card.id, {
      name: "task_edited",
      ...words,
    });
    if (result === "diverted") voice.explain(edit, message);
    return "command";
  }
  if (!last && editors.every(({ login }) => login !== null)) return "context";
  if (edit.handled?.meaning !== "superseded") {
    const text =
      "The issue was edited, but someone without write access may have edited it too, so the agent keeps the old words. Read it, then take the label off and put it on again.";
    voice.explain(edit, text);
  }
  return "superseded";
}

/** Returns what its giver must be told, if anything. */
function takeReopening(
  context: Context,
  reopening: Fact<Turning>,
  { meaning, because }: Decision,
  card: Card,
): string | false {
  const { actor, standing, number, at } = reopening;
  const pull = context.store.pulls.get(reopening.repoId, number);
  // The pull request may have been read just before its reopening.
  const isOpen = pull?.state !== "closed" || (pull.closedAt ?? at) < at;
  if (card.pullNumber !== number) {
    const hasMovedOn = standing !== null && !isFinished(card) && card.pullNumber !== null && isOpen;
    return hasMovedOn && movedOnNotice(card);
  }
  if (meaning !== "command" || actor === null) {
    const lastSeq = (kind: "pr_reopened" | "archived"): number | undefined =>
      context.store.events.last(card.id, kind)?.seq;
    // A reopening that the card had followed before it was cancelled has had its effect.
    const why = because
      ? (lastSeq("pr_reopened") ?? Infinity) > (lastSeq("archived") ?? 0) && "a later word stands"
      : standing !== null && standing !== "writer" && "only someone with write access can undo that";
    return card.lane === "archived" && isOpen && why && `${cardName(card)} stays archived, since ${why}.`;
  }
  const closings = context.store.facts
    .turningsIn(reopening.repoId, number)
    .filter((each) => each.kind === "closed" && each.at <= at);
  const closedAt = Math.max(0, ...closings.map((each) => each.at));
  const { result, message } = apply(asOf(context, { at }), GITHUB, card.id, {
    name: "writer_reopened",
    by: actor,
    closedAt,
  });
  return result === "diverted" && message;
}

function takeTurning(batch: Batch, turning: Fact<Turning>, decision: Decision, card: Card): void {
  const { context } = batch;
  const { kind, isPull, actor, at, repoId, number } = turning;
  if (isPull) reconsider(context, card.id, { at });
  if (!isPull && decision.meaning === "command" && actor !== null)
    apply(asOf(context, { at }), GITHUB, card.id, { name: "writer_closed_issue", by: actor });
  const body = isPull && kind === "reopened" && takeReopening(context, turning, decision, card);
  // Once for each wording, or anyone who can reopen could make the App talk.
  if (body) sayIn(context, turning, { kind: "comment", number, body }, `reopened:${repoId}#${number}:${body}`);
}

export function takeEvent(batch: Batch, fact: Fact<Exclude<Copy, Post>>): Result {
  const { context } = batch;
  const decision = decideIn(batch, fact);
  const { cardId, meaning } = decision;
  const card = context.store.cards.get(cardId ?? 0);
  switch (fact.kind) {
    case "label":
      takeLabel(batch, fact, decision);
      break;
    case "edit":
      return { cardId, meaning: card && meaning === "command" ? takeEdit(batch, fact, card) : meaning };
    case "call":
      if (!card && fact.standing === "writer" && !fact.isAnswered) answerDescription(batch, fact);
      break;
    case "deleted":
    case "transferred":
    case "hidden":
      for (const id of new Set(context.store.tenures.in(fact.repoId, fact.number).map((tenure) => tenure.cardId)))
        if (context.store.cards.get(id)?.issue === fact.number)
          apply(context, GITHUB, id, { name: "issue_gone", how: fact.kind });
      break;
    default:
      if (card) takeTurning(batch, fact, decision, card);
  }
  return { cardId, meaning };
}
