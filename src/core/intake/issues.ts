/** What the label, and the closing of an issue, mean for the board. */

import type { Actor, Card } from "../model/card.js";
import type { Post } from "../model/facts.js";
import { isFinished } from "../model/lanes.js";
import type { Labelling } from "../model/records.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { settingsOf } from "../rules/cards/lookups.js";
import { parseComment } from "../rules/commands/parser.js";
import { BoardError } from "../tools/errors.js";
import { type Answerer, type IssueOpening, liveCardOf, startIssue } from "./opening.js";

export const isBoardLabel = (context: Context, repo: Repo, name: string | undefined): boolean =>
  name?.toLowerCase() === settingsOf(context, repo).label.toLowerCase();

/** Whether this putting-on of the label has had its card, or its refusal. */
export function isHandled({ store }: Context, { repoId, issue, eventId, at }: Labelling, slackMs = 0): boolean {
  const last = store.labellings.get(repoId, issue);
  if (!last) return false;
  return eventId !== null && last.eventId !== null ? eventId <= last.eventId : at <= last.at + slackMs;
}

/** A label or a command that is read only now, and came before the issue's last card was finished, asks for nothing. */
export function precedesFinish({ store }: Context, { repoId, issue, at }: Omit<Labelling, "eventId">): boolean {
  const card = store.cards.byIssue(repoId, issue);
  const end = card && isFinished(card) ? store.events.last(card.id, "archived", "completed", "pr_merged") : undefined;
  // GitHub's times are whole seconds.
  return end !== undefined && at + 1000 <= (end.data.said_at ? Date.parse(String(end.data.said_at)) : end.at);
}

/** A command since the label is left to be run. Other words so far are context, as the first run has yet to start. */
export const precedesLabel = ({ at }: Labelling, post: Post): boolean =>
  post.saidAt < at || parseComment(post.body).commands.length === 0;

/**
 * Each labelling is dealt with once. `start` is null for one that asks for nothing, such as a stranger's. Returns
 * whether a card was made, or why none was.
 */
export function takeLabel(
  context: Context,
  labelling: Labelling,
  start: { by: Actor; issue: IssueOpening } | null,
  answer: Answerer,
): { made: boolean; refusal?: string } {
  return context.store.transaction(() => {
    if (isHandled(context, labelling)) return { made: false };
    context.store.labellings.put(labelling);
    if (!start || liveCardOf(context, labelling.repoId, labelling.issue)) return { made: false };
    if (start.issue.mayHaveChanged) {
      const refusal =
        "This issue may have been edited since it was labelled. Read it, then take the label off and put it on again.";
      return { made: false, refusal };
    }
    try {
      startIssue(context, start.by, start.issue, {}, answer);
      return { made: true };
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      return { made: false, refusal: `No card was made. ${error.message} Then put the label on again.` };
    }
  });
}

/** The card that this closing of an issue concerns, unless it has been dealt with. */
export function cardToClose(context: Context, repoId: number, issue: number, closedAt: string): Card | undefined {
  const card = liveCardOf(context, repoId, issue);
  return card?.issueClosedAt === closedAt ? undefined : card;
}
