/** What the prompt tells an author of work that is not pushed yet. */

import type { Run, RunState } from "../model.js";
import { commandText } from "../settings.js";
import { clip } from "../text.js";
import { code, fenced } from "../words/markdown.js";
import type { CheckoutFacts } from "./brief.js";

const MOST_LISTED = 50;
const LONGEST_ERROR = 4000;

const ENDINGS: Partial<Record<RunState, string>> = {
  failed: "failed",
  timed_out: "ran out of time",
  rate_limited: "met a rate limit",
  interrupted: "was interrupted",
  cancelled: "was stopped",
};

export const describeVerify = (command: string[]): string =>
  `Before anything is pushed, this must pass on a clean checkout of your work, so run it yourself:\n\n${fenced(commandText(command), "sh")}`;

function listed(title: string, items: string[]): string | false {
  const more = items.length > MOST_LISTED ? [`… and ${items.length - MOST_LISTED} more`] : [];
  return items.length > 0 && `${title}\n\n${fenced([...items.slice(0, MOST_LISTED), ...more].join("\n"), "text")}`;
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
  const ending = run && ENDINGS[run.state];
  if (!run || !ending) return checkout?.kept ? describeKept(checkout.kept) : [];
  return [
    `It ${ending}:`,
    fenced(clip([run.error, ...run.notes].join("\n"), LONGEST_ERROR), "text"),
    ...(checkout ? describeKept(checkout.kept) : ["The files in this folder are as it left them."]),
  ];
}
