/** What a workflow's commands do, whether they come from the action or in a `repository_dispatch`. */

import { apply, createCard } from "../../door/apply.js";
import { workflow } from "../../model/actors.js";
import { type Card, cardName, type Lane } from "../../model/card.js";
import type { Repo } from "../../model/repos.js";
import type { Context } from "../../ports/context.js";
import type { NewTask } from "../../rules/cards/create.js";
import { loadCard } from "../../rules/cards/lookups.js";
import type { Command } from "../../rules/commands/command.js";
import type { CommandName } from "../../rules/commands/table.js";
import { holdOf } from "../../rules/holds/find.js";
import { publicReason } from "../../rules/holds/table.js";
import { shortSha } from "../../text/plain.js";
import { DAY_MS } from "../../tools/clock.js";
import { BoardError, invalid, refusal } from "../../tools/errors.js";
import { type PullCommand, type ReadPullCommand, takePullCommand } from "./pulls.js";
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

/** `commit` is the head that the workflow saw. The command's own fields stand beside it. */
type CardCommand = Target & { commit?: string; command: Exclude<CommandName, "adopt"> | "status" };

type CreateCommand = { command: "create" } & Pick<
  NewTask,
  "title" | "body" | "author" | "reviewer" | "skills" | "base" | "plan"
>;

export type WorkflowCommand = CardCommand | CreateCommand | PullCommand;

/** With all that it needs from GitHub. */
export type ReadCommand = CardCommand | CreateCommand | ReadPullCommand;

export const isPullCommand = (given: WorkflowCommand): given is PullCommand =>
  given.command === "review" || given.command === "adopt";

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

/** `stale`: it named a commit that is not the head. `unchanged`: the card was finished, or as asked already. */
type Result =
  | "created"
  | "reviewing"
  | "adopted"
  | "routed"
  | "queued"
  | "accepted"
  | "blocked"
  | "commented"
  | "read"
  | "stale"
  | "unchanged";

const RESULTS: Partial<Record<CommandName, Result>> = { accept: "accepted", block: "blocked", comment: "commented" };

export interface WorkflowAnswer {
  card: number;
  title: string;
  lane: Lane;
  hold: string | null;
  outcome: Result;
  routed: boolean;
  /** This is the answer to an earlier call, and nothing was done now. */
  repeated: boolean;
}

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

function give(
  context: Context,
  card: Card,
  call: WorkflowCall,
  name: CommandName,
  { commit, ...fields }: CardCommand,
): Result {
  if (name === "accept" && card.head !== null && commit === undefined)
    throw invalid("An accept must name the commit that it is for.");
  if (commit !== undefined && commit !== card.head) {
    if (name !== "accept") return "stale";
    throw refusal(`${shortSha(commit)} is not the head of ${cardName(card)}, so the accept does not count.`);
  }
  const checkKey = commit && `workflow:${commit}:${call.id}:${call.wording}`;
  const { result } = apply(context, workflow(call.by), card.id, { ...fields, name, checkKey } as Command);
  if (loadCard(context, card.id).reviewRounds > card.reviewRounds) return "routed";
  // A card that has passed already is as the workflow wants it.
  if (result === "unchanged" && name !== "accept") return "unchanged";
  return (result !== "diverted" && RESULTS[name]) || "queued";
}

function answerOf(context: Context, id: number, outcome: Result): WorkflowAnswer {
  const card = loadCard(context, id);
  const hold = holdOf(context, card);
  const { title, lane } = card;
  return {
    card: id,
    title,
    lane,
    hold: hold && publicReason(hold),
    outcome,
    routed: outcome === "routed",
    repeated: false,
  };
}

function perform(context: Context, call: WorkflowCall, command: ReadCommand): WorkflowAnswer {
  const { repo, trigger } = call;
  if ("opening" in command) {
    const { card, result } = takePullCommand(context, call.by, command);
    const done = command.command === "review" ? "reviewing" : "adopted";
    return answerOf(context, card, result === "unchanged" ? result : done);
  }
  if (command.command === "create") {
    const task = { ...command, repo: repo.fullName, byStranger: mayQuoteStranger(trigger) };
    return answerOf(context, createCard(context, workflow(call.by), task), "created");
  }
  const card = requireTarget(context, repo, command);
  if (command.command === "status") return answerOf(context, card.id, "read");
  requireReach(trigger, card);
  return answerOf(context, card.id, give(context, card, call, command.command, command));
}

/** One transaction. A refusal throws, and changes nothing. */
export function runWorkflowCommand(context: Context, call: WorkflowCall, command: ReadCommand): WorkflowAnswer {
  if (command.command === "status") return perform(context, call, command);
  requireTrust(call.trigger, command.command);
  const { store, clock } = context;
  const { repo, id: callId, attempt, wording } = call;
  return store.transaction(() => {
    const earlier = store.receipts.all(repo.id, callId);
    // A re-run may word its call anew, as a log has times in it. In one attempt, other words are another call.
    const first = earlier.find((each) => each.wording === wording) ?? earlier.find((each) => each.attempt < attempt);
    if (first) return { ...(first.answer as WorkflowAnswer), repeated: true };
    const answer = perform(context, call, command);
    store.receipts.expire(clock.now());
    store.receipts.put({ repoId: repo.id, callId, wording, attempt, answer, until: clock.now() + RECEIPT_LIFE_MS });
    return answer;
  });
}
