/** Commands that arrive as a `repository_dispatch`. Their sender waits for no answer, so a refusal is posted. */

import { findTarget } from "../../core/intake/workflows/commands.js";
import { sayIn } from "../../core/rules/cards/messages.js";
import { BoardError } from "../../core/tools/errors.js";
import { digest } from "../digest.js";
import type { User } from "../payloads.js";
import { readSettings } from "../reading/settings.js";
import type { RepoScope } from "../scope.js";
import { safe } from "../writing/wording.js";
import { parseRequest, targetIn } from "./command.js";
import { senderOf, steer } from "./steer.js";

export const COMMAND_DISPATCH = "kanbounce";

function sayRefusal({ context, repo }: RepoScope, payload: unknown, reason: string): void {
  const target = targetIn(payload);
  const card = findTarget(context, repo, target);
  const number = target.pr ?? target.issue ?? card?.pullNumber ?? card?.issue;
  if (!number) return;
  const body = `A \`${COMMAND_DISPATCH}\` dispatch did nothing. ${safe(reason)}`;
  // Said once, since the comment may itself set off the workflow that was refused.
  const key = `refusal:${repo.id}#${number}:${digest(body)}`;
  sayIn(context, { repoId: repo.id, number }, { kind: "comment", number, body }, key);
}

export async function onDispatch(given: RepoScope, delivery: string, sender: User, payload: unknown): Promise<void> {
  const scope = await readSettings(given);
  const actor = await senderOf(scope, sender ?? { login: "ghost" });
  const trigger = { event: "repository_dispatch", actor, branch: null, fromFork: false };
  const origin = { trigger, by: `dispatch by ${actor.login}`, occasion: delivery, attempt: 1 };
  const fields = { delivery, repo: scope.repo.fullName, sender: actor.login };
  try {
    const { card, outcome, repeated } = await steer(scope, origin, parseRequest(payload));
    scope.log.info({ ...fields, card, outcome, repeated }, "dispatch taken");
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    scope.log.warn({ ...fields, reason: error.message }, "dispatch refused");
    sayRefusal(scope, payload, error.message);
  }
}
