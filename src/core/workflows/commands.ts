/** What a workflow's commands do, whether they come from the action or in a `repository_dispatch`. */

import { commentOnCard, createCard, type NewTask } from "../cards.js";
import { DAY_MS } from "../clock.js";
import { type Context, loadCard } from "../context.js";
import { editCard } from "../edit.js";
import { BoardError, invalid, refusal } from "../errors.js";
import { ExpiringMemos } from "../expiring.js";
import { takeFeedback } from "../feedback/ledger.js";
import { acceptCard, requireReview } from "../feedback/route.js";
import { holdOf } from "../holds.js";
import { isFinished } from "../lanes.js";
import type { Card, Lane, Repo } from "../model.js";
import { blockCard } from "../stops.js";
import { cardName, requireText, shortSha } from "../text.js";
import { publicReason } from "./events.js";
import { mayQuoteStranger, requireReach, requireTrust, type Trigger } from "./trust.js";

/** GitHub lets a run be re-run for 30 days. */
const RECEIPT_LIFE_MS = 35 * DAY_MS;

/** Exactly one names the card. */
export interface Target {
  card?: number;
  pr?: number;
  issue?: number;
  branch?: string;
}

type CardCommand = Target & { commit?: string } & (
    | { command: "route" | "bounce"; feedback: string }
    | { command: "block"; reason: string }
    | { command: "comment"; body: string }
    | { command: "accept" | "status" }
  );

export type WorkflowCommand =
  CardCommand | ({ command: "create" } & Pick<NewTask, "title" | "body" | "author" | "reviewer" | "skills" | "base">);

interface WorkflowCall {
  repo: Repo;
  trigger: Trigger;
  /** How the workflow signs its feedback and notes. */
  by: string;
  /** The same for each re-run of one step, and for no other step. */
  id: string;
  attempt: number;
  /** Differs when the call's words do. */
  wording: string;
}

/** `stale`: it named a commit that is not the head. `unchanged`: the card was finished, or stopped already. */
type Outcome = "created" | "routed" | "queued" | "accepted" | "blocked" | "commented" | "read" | "stale" | "unchanged";

export interface WorkflowAnswer {
  card: number;
  title: string;
  lane: Lane;
  hold: string | null;
  outcome: Outcome;
  routed: boolean;
  /** This is the answer to an earlier call, and nothing was done now. */
  repeated: boolean;
}

type Receipt = Pick<WorkflowCall, "attempt" | "wording"> & { answer: WorkflowAnswer };

/** Another repository's card is as good as none. */
export function findTarget({ store: { cards } }: Context, repo: Repo, target: Target): Card | undefined {
  if (target.pr !== undefined) return cards.byPull(repo.id, target.pr);
  if (target.issue !== undefined) return cards.byIssue(repo.id, target.issue);
  if (target.branch !== undefined) return cards.byBranch(repo.id, target.branch);
  const card = target.card === undefined ? undefined : cards.get(target.card);
  return card?.repoId === repo.id ? card : undefined;
}

function requireTarget(context: Context, repo: Repo, target: Target): Card {
  const named = [
    target.card !== undefined && `K${target.card}`,
    target.pr !== undefined && `for pull request #${target.pr}`,
    target.issue !== undefined && `for issue #${target.issue}`,
    target.branch !== undefined && `for the branch ${target.branch}`,
  ].filter(Boolean);
  if (named.length !== 1) throw invalid("Name the card by exactly one of card, pr, issue and branch.");
  const card = findTarget(context, repo, target);
  if (!card) throw new BoardError("not_found", `${repo.fullName} has no card ${named[0]}.`);
  return card;
}

function accept(context: Context, card: Card, commit: string | undefined, by: string): Outcome {
  if (card.head !== null && commit === undefined) throw invalid("An accept must name the commit that it is for.");
  if (commit !== undefined && commit !== card.head) {
    throw refusal(`${shortSha(commit)} is not the head of ${cardName(card)}, so the accept does not count.`);
  }
  acceptCard(context, card, by);
  return "accepted";
}

function change(context: Context, card: Card, call: WorkflowCall, command: CardCommand): Outcome {
  const { commit } = command;
  if (command.command === "accept") return accept(context, card, commit, call.by);
  if (commit !== undefined && commit !== card.head) return "stale";
  if ("body" in command) {
    commentOnCard(context, card, command.body, call.by);
    return "commented";
  }
  if ("reason" in command) {
    // The stop that is there may be a question, or a closed pull request, and must not be written over.
    if (card.lane === "blocked" || card.lane === "triage") return "unchanged";
    blockCard(context, card, { kind: "workflow", reason: command.reason });
    return "blocked";
  }
  if (!("feedback" in command)) return "read";
  const body = requireText("feedback", command.feedback);
  if (command.command === "bounce") requireReview(card, "bounced");
  if (isFinished(card)) return "unchanged";
  // As a check, it is withdrawn if the head moves before the author sees it.
  const about = commit && ({ kind: "check", key: `workflow:${commit}:${call.id}:${call.wording}` } as const);
  takeFeedback(context, card, [
    { kind: "manual", ...about, source: "machine", author: call.by, body, pace: "directed" },
  ]);
  return "queued";
}

function answerOf(context: Context, id: number, outcome: Outcome): WorkflowAnswer {
  const card = loadCard(context, id);
  const hold = publicReason(holdOf(context, card));
  return { card: id, title: card.title, lane: card.lane, hold, outcome, routed: outcome === "routed", repeated: false };
}

function perform(context: Context, call: WorkflowCall, command: WorkflowCommand): WorkflowAnswer {
  const { repo, trigger } = call;
  if (command.command === "create") {
    const { command: _create, ...task } = command;
    const id = createCard(context, { ...task, repo: repo.fullName, byStranger: mayQuoteStranger(trigger) });
    return answerOf(context, id, "created");
  }
  const before = requireTarget(context, repo, command);
  requireReach(trigger, before);
  const outcome = editCard(context, before.id, (card) => change(context, card, call, command));
  const bounced = loadCard(context, before.id).reviewRounds > before.reviewRounds;
  return answerOf(context, before.id, bounced ? "routed" : outcome);
}

/** One transaction. A refusal throws, and changes nothing. */
export function runWorkflowCommand(context: Context, call: WorkflowCall, command: WorkflowCommand): WorkflowAnswer {
  if (command.command === "status") return answerOf(context, requireTarget(context, call.repo, command).id, "read");
  requireTrust(call.trigger, command.command);
  const receipts = new ExpiringMemos<Receipt[]>(context, "workflow");
  const key = `${call.repo.id}:${call.id}`;
  return context.store.transaction(() => {
    const earlier = receipts.get(key) ?? [];
    // A re-run may word its call anew, as a log has times in it. In one attempt, other words are another call.
    const first =
      earlier.find(({ wording }) => wording === call.wording) ?? earlier.find(({ attempt }) => attempt < call.attempt);
    if (first) return { ...first.answer, repeated: true };
    const answer = perform(context, call, command);
    const receipt = { attempt: call.attempt, wording: call.wording, answer };
    receipts.put(key, [...earlier, receipt], context.clock.now() + RECEIPT_LIFE_MS);
    return answer;
  });
}
