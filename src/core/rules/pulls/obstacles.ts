/** What stands in the way of a merge. While anything does, nobody is told to merge. */

import type { Card } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import type { Context } from "../../ports/context.js";
import { plural } from "../../text/plain.js";
import { hasOpenPull, pullOf } from "../cards/lookups.js";
import { approvers, objections } from "../cards/reviews.js";
import { blockingFindings, findingsWithLostFix } from "../evidence/findings.js";
import { unsettledItems } from "../evidence/fixes.js";
import { areFixesInDoubt, areFixesUnknown } from "../evidence/inspection.js";
import { describeFailedVerify } from "../runs/verification.js";
import { unverifiedPosts } from "../timeline/tenures.js";
import { awaitsPerson, checksOf, failsRequiredCheck, lacksSecondApproval } from "./readiness.js";
import { rulesOf } from "./rules.js";
import { stackObjection } from "./stacks.js";

/** What is so, and what a person can do about it. */
interface Obstacle {
  fact?: string;
  step: string;
}

export const SECOND_APPROVAL = "It needs approval from a writer who neither asked for it nor steered it.";

export const quotedNames = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(", ");

export function describeObjections(context: Context, card: Card): string | false {
  const objectors = objections(context, card).map(({ reviewer }) => reviewer);
  return objectors.length > 0 && `Changes are still requested by ${objectors.join(" and ")}.`;
}

export const countStanding = (count: number): string =>
  `${plural(count, "finding")} still ${count === 1 ? "stands" : "stand"}.`;

function ofFindings(context: Context, card: Card): Obstacle | false {
  const findings = blockingFindings(context, card);
  const step = findings.every(({ posting }) => posting !== null)
    ? "Resolve the threads of those that do not apply and comment `/kanban status`"
    : "Have it reviewed again";
  return findings.length > 0 && { fact: countStanding(findings.length), step };
}

function ofWaivable(context: Context, card: Card): Obstacle | false {
  const items = unsettledItems(context, card);
  const whose = (some: Feedback[]): string => [...new Set(some.map(({ author }) => author))].join(" and ");
  const [lost, unanswered] = [items.filter(({ lostFix }) => lostFix), items.filter(({ lostFix }) => !lostFix)];
  const facts = [
    unanswered.length > 0 && `The author has left feedback by ${whose(unanswered)} unanswered.`,
    lost.length > 0 && `A push has removed the fix for feedback by ${whose(lost)}.`,
    findingsWithLostFix(context, card).length > 0 && "A push has removed the fix for a finding.",
    areFixesUnknown(context, card) && "The board cannot tell whether the last push has kept the author's fixes.",
  ].filter(Boolean);
  return facts.length > 0 && { fact: facts.join(" "), step: "Approve or accept it as it is" };
}

/** An accept has something to do, though the card has passed its review. */
export const awaitsWaiver = (context: Context, card: Card): boolean =>
  card.lane === "acceptance" && ofWaivable(context, card) !== false;

/** The most pressing first. */
export function obstaclesOf(context: Context, card: Card): Obstacle[] {
  const [objection, failedVerify] = [describeObjections(context, card), describeFailedVerify(context, card)];
  const { failed } = checksOf(context, card);
  const obstacles = [
    objection && { fact: objection, step: "Review it again or dismiss that review" },
    unverifiedPosts(context, card).length > 0 && { step: "Wait for the edited comment to be taken" },
    (failed.length > 0 || failsRequiredCheck(context, card)) && {
      fact: failed.length > 0 ? `Still failing: ${quotedNames(failed)}.` : undefined,
      step: "Run the failed checks again",
    },
    failedVerify !== null && { fact: failedVerify, step: "Nothing has shown that it works: try it yourself" },
    ofFindings(context, card),
    ofWaivable(context, card),
    lacksSecondApproval(context, card) && { fact: SECOND_APPROVAL, step: "Approve it" },
  ];
  return obstacles.flatMap((obstacle) => obstacle || []);
}

/**
 * These are no obstacles, since the board never learns that they are met. GitHub's `mergeable_state` would not tell:
 * it is one word for every rule, and says whether the App itself could merge. Nor is a lack of approvals one, since
 * GitHub may still count those of an earlier commit.
 */
export function describeOtherRequirements(context: Context, card: Card): string | false {
  const { otherRequirements = [], requiredApprovals = 0 } = rulesOf(context, card);
  const lacksApprovals = requiredApprovals > 0 && approvers(context, card).length < requiredApprovals;
  const required = [...(lacksApprovals ? [plural(requiredApprovals, "approving review")] : []), ...otherRequirements];
  if (required.length === 0 || !hasOpenPull(context, card)) return false;
  return `GitHub also requires ${new Intl.ListFormat("en").format(required)}.`;
}

export const mayMerge = (context: Context, card: Card): boolean =>
  awaitsPerson(context, card) &&
  hasOpenPull(context, card) &&
  !pullOf(context, card)?.queued &&
  card.screener === null &&
  card.kind === "change" &&
  stackObjection(context, card) === null &&
  !checksOf(context, card).stuck &&
  !areFixesInDoubt(context, card) &&
  obstaclesOf(context, card).length === 0;
