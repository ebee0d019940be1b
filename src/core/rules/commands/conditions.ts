/** Whether a command would do anything. `apply` asks before it acts, and so does whatever offers a command. */

import { operator } from "../../model/actors.js";
import { type Actor, type Card, cardName, type Lane } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context } from "../../ports/context.js";
import { code } from "../../text/markdown.js";
import { whyNotUndone } from "../cards/completion.js";
import { takesFeedback } from "../cards/lookups.js";
import { archivedParent, hasParent } from "../cards/parents.js";
import { preflight } from "../cards/preflight.js";
import { isUnblockable, laneAfterUnblock, laterClosing, renewsBudget } from "../cards/stops.js";
import { holdOf } from "../holds/find.js";
import { isParked } from "../holds/guard.js";
import { isOutOfMoney } from "../holds/money.js";
import { adviceOn, holdSpec, isBrief } from "../holds/table.js";
import { gateHold } from "../pulls/gate.js";
import { awaitsWaiver } from "../pulls/obstacles.js";
import { successorOf } from "../timeline/tenures.js";
import { cameInTime } from "../timeline/words.js";
import type { Offer } from "./command.js";
import { type CommandName, specOf } from "./table.js";

/** Why the command would change nothing, if it would not. That is no error, so a repeated call is safe. */
export function alreadySo(context: Context, actor: Actor, card: Card, command: Offer): string | null {
  const name = cardName(card);
  const isIn = (lane: Lane | undefined): string | null =>
    card.lane === lane ? `${name} is in ${lane} already.` : null;
  switch (command.name) {
    case "accept":
      if (card.kind === "plan" && card.plan?.acceptedBy)
        return `${card.plan.acceptedBy} has accepted the plan already.`;
      return card.kind === "plan" || awaitsWaiver(context, card) ? null : isIn("acceptance");
    case "complete":
      return isIn("done");
    case "archive":
      return isIn("archived");
    case "move":
      return isIn(command.lane);
    case "pause":
      return card.paused ? `${name} is paused already.` : null;
    case "resume":
      return card.paused ? null : `${name} has no pause of its own.`;
    case "route":
      return isFinished(card) ? `${name} is finished.` : null;
    case "assign": {
      const { role = "author", profile } = command;
      return card[role] === profile && (!isFinished(card) || cameInTime(context, card, command))
        ? `${profile} is the ${role} already.`
        : null;
    }
    case "block":
      // The stop that is there may be a question, or a closed pull request, and a machine must not write over it.
      return actor.kind === "workflow" ? (isIn("blocked") ?? isIn("triage")) : null;
    case "takeover":
      return card.ownership === "lost" ? null : `No other board has ${name}.`;
    case "link":
      return hasParent(context, card, command.parent) ? `${name} waits for K${command.parent} already.` : null;
    default:
      return null;
  }
}

function laneObjection(card: Card, name: CommandName): string | null {
  const { lanes, done } = specOf(name);
  if (lanes.includes(card.lane)) return null;
  if (lanes.length > 1 && isFinished(card))
    return `${cardName(card)} is ${card.lane}. Move it to another lane on the board first.`;
  return `${cardName(card)} is in ${card.lane}, and only a card in ${lanes.join(" or ")} can be ${done}.`;
}

export function whyNotBack(context: Context, card: Card): string | null {
  const successor = successorOf(context, card);
  if (!successor) return null;
  const what = card.issue !== null && successor.issue === card.issue ? "issue" : "pull request";
  return `${cardName(card)} stays ${card.lane}, since ${cardName(successor)} has its ${what} now.`;
}

export function whyNoFeedback(card: Card): string {
  const name = cardName(card);
  if (card.kind === "question") return `${name} is a question, which changes nothing. Ask another, or make a card.`;
  if (card.kind === "review")
    return `${name} only reviews. \`/kanban review\` asks again, and \`/kanban adopt\` lets an author work on the pull request.`;
  return card.kind === "plan"
    ? `The plan of ${name} is accepted, so say it on the step that it concerns, or to all of them with \`/kanban revise TEXT\` on its issue.`
    : `The work of ${name} is merged into ${code(card.base ?? "")}, so say it on the pull request of that branch.`;
}

function cannotRun(context: Context, card: Card): string | null {
  const problem = preflight(context, card);
  return problem && `${problem.detail} ${problem.remedy}`;
}

/** An unblock lifts no other hold, so the refusal says what would. */
function whyNotBlocked(context: Context, actor: Actor, card: Card): string {
  const hold = holdOf(context, card);
  if (!hold || isBrief(hold)) return `${cardName(card)} is in ${card.lane}, and nothing blocks it.`;
  const advice = adviceOn(card, hold, actor.kind !== "operator");
  return [`${cardName(card)} is not blocked, but held.`, holdSpec(hold).detail(hold, card), advice]
    .filter(Boolean)
    .join(" ");
}

function unblockObjection(context: Context, actor: Actor, card: Card): string | null {
  const name = cardName(card);
  if (!isUnblockable(context, card)) return whyNotBlocked(context, actor, card);
  const closing = laterClosing(context, card);
  if (closing && !closing.over)
    return `Nothing blocked ${name} then, and the later closing of its pull request stands.`;
  const parent = laneAfterUnblock(context, card) === "ready" ? archivedParent(context, card) : undefined;
  const how = actor.kind === "operator" ? `(kanbounce unlink ${name} K${parent})` : "on the board";
  if (parent !== undefined)
    return `${name} waits for K${parent}, which was archived. Unlink it ${how}, or move K${parent} back to a working lane.`;
  return card.stop?.reason === "prerequisite" ? cannotRun(context, card) : null;
}

const IDLE_LANES: Record<Card["kind"], Lane[]> = {
  change: [],
  plan: ["review"],
  review: ["ready", "todo"],
  question: ["review", "acceptance"],
};

/** Why a rule of the board refuses the command, if one does. */
export function objectionTo(context: Context, actor: Actor, card: Card, command: Offer): string | null {
  const name = cardName(card);
  const wrongLane =
    card.lane === "archived" && cameInTime(context, card, command) ? null : laneObjection(card, command.name);
  const needsAuthor = ["route", "bounce", "steer", "promote"].includes(command.name);
  if (needsAuthor && !isFinished(card) && !takesFeedback(context, card)) return whyNoFeedback(card);
  if (command.name === "accept" && card.kind === "review") return whyNoFeedback(card);
  if (
    card.kind === "question" &&
    (["accept", "adopt"].includes(command.name) || ("role" in command && command.role === "reviewer"))
  )
    return whyNoFeedback(card);
  if (command.name === "accept" && card.kind === "plan")
    return card.lane === "acceptance" && card.plan && !card.screener
      ? null
      : `${name} has no plan that waits to be accepted.`;
  if (command.name === "accept" && awaitsWaiver(context, card)) return null;
  if (wrongLane) return wrongLane;
  switch (command.name) {
    case "unblock":
      return !isUnblockable(context, card) && renewsBudget(context, card, actor)
        ? null
        : unblockObjection(context, actor, card);
    case "retry":
      if (card.lane === "acceptance" && card.reviewer !== null && card.kind !== "plan") return null;
      // Where nothing could start, it would only throw the work away.
      if (card.lane === "ready" && isOutOfMoney(context, card)) return whyNotBlocked(context, actor, card);
      if (command.fresh && (card.lane === "running" || (card.lane === "ready" && !isParked(context, card))))
        return null;
      // Only a screener runs on a stopped card.
      return card.liveRunId === null || card.stop
        ? unblockObjection(context, actor, card)
        : `${name} has a run under way.`;
    case "steer":
      return isParked(context, card) ? cannotRun(context, card) : null;
    case "route": {
      const startsAuthor = actor.kind !== "workflow" && isParked(context, card);
      return startsAuthor ? cannotRun(context, { ...card, author: command.author ?? card.author }) : null;
    }
    case "assign":
      return command.profile ? cannotRun(context, { ...card, [command.role ?? "author"]: command.profile }) : null;
    case "undo":
      return whyNotUndone(context, actor, card) ?? whyNotBack(context, card);
    case "allow": {
      const isAlways = card.needsAllowing && command.commit?.toLowerCase() === "always";
      return isAlways || gateHold(context, card) ? null : `${name} has no work that waits to be allowed.`;
    }
    case "move":
      if (isFinished(card) && command.lane && !isFinished({ lane: command.lane })) {
        const taken = whyNotBack(context, card);
        if (taken) return taken;
      }
      if (IDLE_LANES[card.kind].some((lane) => lane === command.lane))
        return `${name} is a ${card.kind}, which has nothing to do in ${command.lane}.`;
      if (card.kind === "plan" && command.lane === "acceptance" && (!card.plan || card.plan.acceptedBy))
        return `${name} has no plan that waits to be accepted.`;
      return command.lane === "running"
        ? "Only a run that starts moves a card into running. Move it to ready instead."
        : null;
    case "unlink": {
      const { parent } = command;
      if (parent === undefined) return context.store.parents.of(card.id).length > 0 ? null : `${name} has no parent.`;
      return hasParent(context, card, parent) ? null : `K${parent} is not a parent of ${name}.`;
    }
    default:
      return null;
  }
}

export const wouldWork = (context: Context, card: Card, command: Offer, actor: Actor = operator()): boolean =>
  !alreadySo(context, actor, card, command) && !objectionTo(context, actor, card, command);
