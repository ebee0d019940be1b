/** A workflow's `review` and `adopt`, which make a card of someone else's pull request. */

import { operator, workflow } from "../../model/actors.js";
import { cardName } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context } from "../../ports/context.js";
import { shortSha } from "../../text/plain.js";
import { refusal } from "../../tools/errors.js";
import { adoptPullRequest, type PullOpening, reviewPullRequest, type Taken } from "../opening.js";

export interface PullCommand {
  command: "review" | "adopt";
  pr: number;
  /** The head that the workflow saw. */
  commit?: string;
}

/** With what GitHub says of the pull request now. */
export type ReadPullCommand = PullCommand & { opening: PullOpening };

function review(context: Context, by: string, { opening, commit }: ReadPullCommand): Taken {
  const { pull } = opening.found;
  if (pull.fromFork && commit === undefined)
    throw refusal(`${pull.url} is from a fork, so the call must name the commit to review.`);
  const known = context.store.cards.byPull(opening.repo.id, opening.number);
  if (known?.kind === "change" && !isFinished(known))
    throw refusal(`${cardName(known)} has this pull request, and has it reviewed in its turn.`);
  return reviewPullRequest(context, workflow(by), opening);
}

function adopt(context: Context, by: string, { opening }: ReadPullCommand): Taken {
  const { pull, listedBot } = opening.found;
  if (!listedBot) throw refusal(`${pull.url} is not from a bot in adopt_from, so a workflow cannot have it adopted.`);
  // The setting hands the pull request over, and nobody has asked for this one.
  return adoptPullRequest(context, operator(by), { ...opening, unasked: true });
}

export function takePullCommand(context: Context, by: string, command: ReadPullCommand): Taken {
  const { head, url } = command.opening.found.pull;
  if (command.commit !== undefined && command.commit !== head)
    throw refusal(`${shortSha(command.commit)} is not the head of ${url}.`);
  return (command.command === "review" ? review : adopt)(context, by, command);
}
