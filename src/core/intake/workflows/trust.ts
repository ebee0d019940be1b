/** Whose workflow may steer the board. Where a stranger could be behind a run, it may not. */

import { type Card, cardName } from "../../model/card.js";
import type { Standing } from "../../model/facts.js";
import { refusal } from "../../tools/errors.js";

/** What set a run off. A `repository_dispatch` to the board counts as a run of that event, by its sender. */
export interface Trigger {
  event: string;
  actor: { login: string; standing: Standing };
  /** The branch whose code runs, unless that is the default branch. */
  branch: string | null;
  fromFork: boolean;
}

/** Those whose actor chose to set off code that writers put there. */
const PLAIN_EVENTS = new Set([
  ...["push", "create", "delete", "release", "merge_group", "deployment", "deployment_status"],
  ...["pull_request", "pull_request_review", "pull_request_review_comment", "issues", "issue_comment"],
  ...["workflow_dispatch", "repository_dispatch"],
]);

/** Those that follow from an agent's work or a change of lane. Anyone's words can make the App comment. */
const APP_EVENTS = new Set(["push", "pull_request", "repository_dispatch"]);

function distrust({ event, actor: { login, standing }, fromFork }: Trigger): string | null {
  if (fromFork) return "it runs the code of a fork";
  // Only writers put a schedule on the default branch. Its actor is merely whoever last edited it.
  if (event === "schedule") return null;
  if (!PLAIN_EVENTS.has(event)) return `the board cannot tell whether a fork or a stranger is behind a ${event} event`;
  if (standing === "outsider") return `${login}, who set it off, has no write access`;
  if (standing === "bot") return `${login} set it off, and is not in trusted_bots`;
  return standing === "app" && !APP_EVENTS.has(event) ? `the App itself set it off, by a ${event} event` : null;
}

/** The App's pushes run what an agent wrote, and an agent must not pass its own work or order more. */
export function requireTrust(trigger: Trigger, command: string): void {
  const reason = distrust(trigger);
  if (reason) throw refusal(`This run cannot steer the board: ${reason}.`);
  if (isSetOffByApp(trigger) && ["create", "accept", "review", "adopt"].includes(command)) {
    throw refusal(`A run that the App set off cannot ${command} a card, since an agent's code may be running in it.`);
  }
}

/** A writer can set a run off on anyone's issue, and its token does not say on which. */
export const mayQuoteStranger = ({ event }: Trigger): boolean => event === "issues" || event === "issue_comment";

export function requireReach(trigger: Trigger, card: Card): void {
  if (isSetOffByApp(trigger) && trigger.branch !== null && trigger.branch !== card.branch) {
    throw refusal(`A run that the App's push set off can steer only the card of its branch, not ${cardName(card)}.`);
  }
}

const isSetOffByApp = ({ event, actor }: Trigger): boolean => actor.standing === "app" && event !== "schedule";
