/** What the prompt tells of the state of the work. */

import type { CheckoutFacts } from "../model/brief.js";
import type { Card } from "../model/card.js";
import type { Role, Run, RunState } from "../model/runs.js";
import { commandText, type Service } from "../model/settings.js";
import type { Context } from "../ports/context.js";
import { checksOf, pendingChecks } from "../rules/pulls/readiness.js";
import { describeVerification, verificationOf } from "../rules/runs/verification.js";
import { code, fenced } from "../text/markdown.js";
import { abridge, clip, oneLine, paragraphs } from "../text/plain.js";

const MOST_LISTED = 25;
const LONGEST_ERROR = 4000;
const LONGEST_OUTPUT = 2000;

const ENDINGS: Partial<Record<RunState, string>> = {
  failed: "failed",
  timed_out: "ran out of time",
  rate_limited: "met a rate limit",
  over_budget: "stopped at its budget",
  interrupted: "was interrupted",
  cancelled: "was stopped",
};

export const describeVerify = (command: string[]): string =>
  `Before anything is pushed, this must pass on a clean checkout of your work, so run it yourself:\n\n${fenced(commandText(command), "sh")}`;

/** The end of an output is where its cause tends to be. */
const ending = (output: string): string => fenced(abridge(output, LONGEST_OUTPUT), "text");

export const describeUnready = (report: string): string =>
  paragraphs(
    "The setup or a service fails on this checkout, and works on the base, so no service is running:",
    ending(report),
  );

export function describeServices(services: Service[] | null, checkout: CheckoutFacts | null): (string | false)[] {
  if (checkout?.unready) return [describeUnready(checkout.unready)];
  const lines = (services ?? []).map(({ run, port }) => `port ${port}: ${oneLine(commandText(run))}`);
  const title =
    "These services are running on 127.0.0.1. Git is told to ignore what they have made in the checkout, so use `git add -f` for any of that which belongs to your work:";
  return [listed(title, lines)];
}

function listed(title: string, items: string[]): string | false {
  const more = items.length > MOST_LISTED ? [`… and ${items.length - MOST_LISTED} more`] : [];
  return (
    items.length > 0 &&
    `${title}\n\n${fenced([...items.slice(0, MOST_LISTED).map((item) => clip(item, 100)), ...more].join("\n"), "text")}`
  );
}

function describeKept(kept: CheckoutFacts["kept"]): (string | false)[] {
  if (kept === undefined) return ["It left no work that is not on the branch."];
  if (kept === "lost") return ["Its unpushed work could not be read, and is not here. Do that part again."];
  return [
    "Its work is in this checkout, and has not been pushed. Look at it, and go on from there. You may rewrite commits that are not published. Your result must cover that work too.",
    listed("Unpublished commits, newest first:", kept.commits),
    listed("Files with uncommitted edits:", kept.edits),
    kept.branches.length > 0 &&
      `Other branches that it left, which are not pushed: ${kept.branches.map(code).join(", ")}.`,
    kept.stashes > 0 && `${code("git stash list")} has ${kept.stashes} of its entries.`,
  ];
}

/** Nothing, if the last run's work was pushed. */
export function describeLastRun(run: Run | undefined, checkout: CheckoutFacts | null): (string | false)[] {
  const how = run && ENDINGS[run.state];
  if (!run || !how) return checkout?.kept ? describeKept(checkout.kept) : [];
  return [
    `It ${how}:`,
    fenced(clip([run.error, ...run.notes].join("\n"), LONGEST_ERROR), "text"),
    ...(checkout ? describeKept(checkout.kept) : ["The files in this folder are as it left them."]),
  ];
}

interface Past {
  hasRun: boolean;
  /** A force-push or a revert has taken some of the author's work away. */
  hasLostWork: boolean;
  lastReviewed: string | undefined;
}

function leadToCommits({ hasRun, hasLostWork }: Past): string {
  if (hasLostWork) return "The branch has lost some of your work, and now has these commits by others:";
  return `${hasRun ? "People have pushed these commits since your last run" : "The branch has these commits by others"}. Keep what they did:`;
}

export function describeUnseen(role: Role, checkout: CheckoutFacts | null, past: Past): (string | false)[] {
  const [commits, { lastReviewed }] = [checkout?.unseen ?? [], past];
  if (role === "author") return [listed(leadToCommits(past), commits)];
  if (role !== "reviewer" || !checkout || !lastReviewed) return [];
  if (lastReviewed === checkout.head) return ["You last reviewed this very commit."];
  return [
    `You last reviewed ${lastReviewed}, so ${code(`git diff ${lastReviewed} ${checkout.head}`)} shows what has changed since.`,
    listed("The new commits:", commits),
  ];
}

export const describeInstructionFiles = (checkout: CheckoutFacts | null): string | false =>
  listed("Read these instructions of the repository too, and follow those that apply:", checkout?.instructions ?? []);

/** For the reviewer. */
export function describeChecks(context: Context, card: Card): (string | false)[] {
  const { passed, failed, inherited, stuck = [], green = passed } = checksOf(context, card);
  const states = {
    Passed: green,
    Failed: failed,
    "Failing on the base too": inherited,
    Pending: pendingChecks(context, card),
    Stuck: stuck.map(({ name }) => name),
  };
  const lines = Object.entries(states).flatMap(([state, names]) => names.map((name) => `${state}: ${name}`));
  const verified = verificationOf(card);
  return [
    card.pullNumber !== null &&
      (listed("CI on this commit:", lines) ||
        "No CI check has been seen to fail on this commit. Some may still be running."),
    verified !== null && describeVerification(verified),
    ...(verified?.outputs
      ? [
          "Compare the two failures, and judge whether the work adds one of its own. On the work:",
          ending(verified.outputs.work),
          "On the base:",
          ending(verified.outputs.base),
        ]
      : []),
  ];
}
