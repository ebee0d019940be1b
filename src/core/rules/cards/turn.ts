import { type Card, workerOf } from "../../model/card.js";
import { isPause } from "../../model/holds.js";
import { isFinished } from "../../model/lanes.js";
import { profileFor } from "../../model/roles.js";
import type { Context } from "../../ports/context.js";
import { isBot } from "../../text/bots.js";
import { shortSha } from "../../text/plain.js";
import { blockingFindings } from "../evidence/findings.js";
import { areFixesInDoubt } from "../evidence/inspection.js";
import { holdOf } from "../holds/find.js";
import { holdSpec, wantsPerson } from "../holds/table.js";
import { stepsGoingOn } from "../plans/view.js";
import {
  countStanding,
  describeObjections,
  describeOtherRequirements,
  mayMerge,
  obstaclesOf,
  quotedNames,
  SECOND_APPROVAL,
} from "../pulls/obstacles.js";
import { checksOf, lacksSecondApproval, pendingChecks } from "../pulls/readiness.js";
import { isStackStuck, stackObjection } from "../pulls/stacks.js";
import { describePhase } from "../runs/phases.js";
import { needsOnlyVerify } from "../runs/unchecked.js";
import { hasOpenPull, liveRun, noteOf, pullOf } from "./lookups.js";
import { passingReview } from "./reviews.js";

/** Whose turn it is and why, for a card that moves as well as for one that does not. */
export interface Turn {
  who: "author" | "reviewer" | "answerer" | "maintainer" | "board" | "nobody";
  detail: string;
}

export function assigneeOf(context: Context, card: Card): string | null {
  if (card.lane === "acceptance" || isFinished(card)) return null;
  return liveRun(context, card)?.profile ?? (card.lane === "review" ? card.reviewer : workerOf(card));
}

function reviewTurn(context: Context, card: Card): Turn {
  const run = liveRun(context, card);
  if (run) return { who: "reviewer", detail: "The reviewer is at work." };
  if (profileFor(card, "reviewer")) return { who: "reviewer", detail: "The reviewer starts soon." };
  const person = card.reviewer ?? "a maintainer";
  return { who: "reviewer", detail: `It waits for ${person} to approve or request changes.` };
}

/** How many runs of `verify` alone may lie between a review and now, for its remark to be shown still. */
const MOST_REPLAYS = 20;

const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(" ");

function stateOfWork(card: Card): string | false {
  if (card.reviewer !== null) return "It passed review.";
  return card.successAt !== null && "The author is done.";
}

function acceptanceTurn(context: Context, card: Card): Turn {
  if (card.kind === "plan") return { who: "maintainer", detail: "Accept the plan, or say what should change." };
  if (card.kind === "review") {
    const { length } = blockingFindings(context, card);
    const detail = sentences(
      `${shortSha(card.reviewed.commit)} has been reviewed.`,
      length > 0 && countStanding(length),
    );
    return { who: "nobody", detail };
  }
  const objection = describeObjections(context, card);
  if (isStackStuck(context, card))
    return { who: "maintainer", detail: sentences("The pull request below it was given up.", objection) };
  const stacked = stackObjection(context, card);
  if (stacked) return { who: "board", detail: sentences(stateOfWork(card), stacked, objection) };
  const pull = pullOf(context, card);
  if (pull?.queued) return { who: "board", detail: "It is in the merge queue." };
  const pending = pendingChecks(context, card);
  const stuck = checksOf(context, card).stuck?.map(({ name }) => name) ?? [];
  if (stuck.length > 0) {
    const step = `Get ${quotedNames(stuck)} to run on GitHub, or say what should change.`;
    return { who: "maintainer", detail: sentences(stateOfWork(card), objection, step) };
  }
  if (pending.length > 0) {
    return { who: "board", detail: sentences(`It waits for required checks: ${quotedNames(pending)}.`, objection) };
  }
  if (areFixesInDoubt(context, card))
    return {
      who: "board",
      detail: sentences("The board is checking that the last push has kept the author's fixes.", objection),
    };
  const { inherited } = checksOf(context, card);
  const obstacles = obstaclesOf(context, card);
  const required = describeOtherRequirements(context, card);
  const merge = required ? "Merge it once GitHub allows that" : "Merge it";
  const step = obstacles[0]?.step ?? (hasOpenPull(context, card) ? merge : "Complete it");
  const detail = sentences(
    stateOfWork(card),
    ...obstacles.map(({ fact }) => fact ?? false),
    pull?.draft === true && !pull.ownDraft && "It is still a draft.",
    inherited.length > 0 && `Failing on the base too, so not the author's to fix: ${quotedNames(inherited)}.`,
    required,
    `${step}, or say what should change.`,
  );
  return { who: "maintainer", detail };
}

/** What the reviewer agent said in passing the card, if it is its approval that stands. */
export function passingRemark(context: Context, card: Card): string | null {
  if (card.lane !== "acceptance" || passingReview(context, card)?.origin !== "run") return null;
  const last = context.store.runs.recent(card.id, MOST_REPLAYS).find(({ intent }) => intent !== "verify");
  const { verdict, summary } = last?.result ?? {};
  return (verdict === "approve" && summary) || null;
}

const ENDS: Record<Card["kind"], string> = {
  change: "The work is done.",
  plan: "The work is done.",
  review: "No more reviews follow.",
  question: "No question is open.",
};

export function turnOf(context: Context, card: Card): Turn {
  if (isFinished(card) && lacksSecondApproval(context, card)) {
    const detail = `The card is ${card.lane}, and its pull request is open. ${SECOND_APPROVAL}`;
    return { who: "nobody", detail };
  }
  if (isFinished(card)) {
    const end = card.lane === "done" ? ENDS[card.kind] : "The card was given up.";
    return { who: "nobody", detail: sentences(end, stepsGoingOn(context, card) ?? false) };
  }
  const hold = holdOf(context, card);
  if (hold) {
    const { inLine, detail } = holdSpec(hold);
    return { who: wantsPerson(hold) && !inLine ? "maintainer" : "board", detail: detail(hold, card) };
  }
  const isAuthors = card.lane === "running" || liveRun(context, card)?.role === "reviewer";
  if (card.screener && !isAuthors) return { who: "board", detail: "The new comments are being sorted." };
  if (card.lane === "review") return reviewTurn(context, card);
  if (card.lane === "acceptance") return acceptanceTurn(context, card);
  const run = liveRun(context, card);
  if (run?.state === "publishing") return { who: "board", detail: "The author's work is being pushed." };
  if (run?.intent === "verify") return { who: "board", detail: "The author's work is being verified." };
  const who = card.kind === "question" ? "answerer" : "author";
  const worker = card.kind === "plan" ? "planner" : who;
  if (run) return { who, detail: `The ${worker} is at work.` };
  if (needsOnlyVerify(context, card)) return { who: "board", detail: "The author's work is about to be verified." };
  const settling = (noteOf(context, card).settling?.until ?? 0) > context.clock.now();
  const when = settling ? "once no more feedback is coming in" : "soon";
  return { who, detail: `The ${worker} starts ${when}.` };
}

/** With the phase of a live run, for words that are read at once. Those that stay on GitHub would outlast it. */
export function turnJustNow(context: Context, card: Card): Turn {
  const [turn, run] = [turnOf(context, card), liveRun(context, card)];
  const phase = run && !holdOf(context, card) && describePhase(run);
  return phase ? { ...turn, detail: phase } : turn;
}

/** Whoever asked for the work, or else has steered it, if only a person can get the card moving. */
export function personToCall(context: Context, card: Card): string | null {
  const hold = holdOf(context, card);
  if (hold ? !wantsPerson(hold) : turnOf(context, card).who !== "maintainer") return null;
  const people = [card.requestedBy, ...context.store.feedback.steerers(card.id)];
  return people.find((login) => login !== null && !isBot(login)) ?? null;
}

/** In a few words that quote nobody, for a list of cards. */
export function turnInBrief(context: Context, card: Card): string {
  if (isFinished(card)) return card.lane === "done" ? "done" : "given up";
  const hold = holdOf(context, card);
  if (hold && isPause(hold.reason)) return "paused";
  if (hold?.reason === "awaiting_allow") return "waits for a writer to allow its work";
  if (hold?.reason === "waiting_for_parents") return "waits for earlier work";
  if (!hold && mayMerge(context, card) && !describeOtherRequirements(context, card)) return "ready to merge";
  if (!hold && card.lane === "acceptance" && stackObjection(context, card) && !isStackStuck(context, card))
    return "waits for the pull request below it";
  const { who } = turnOf(context, card);
  return who === "maintainer" ? "needs a maintainer" : who === "board" ? "waiting" : `with the ${who}`;
}
