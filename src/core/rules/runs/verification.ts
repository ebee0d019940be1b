/** What came of the repository's own `verify` command. */

import type { Card } from "../../model/card.js";
import type { Verification } from "../../model/runs.js";
import { commandsOf, type Profile } from "../../model/settings.js";
import type { Context } from "../../ports/context.js";
import { code } from "../../text/markdown.js";
import { settingsFor } from "../cards/lookups.js";

/** The repository's own check of the card's head, if it had one. */
export const verificationOf = ({ verified, head }: Card): Verification | null =>
  verified?.head === head ? verified : null;

export const hasVerify = (context: Context, card: Card, profile: Profile): boolean =>
  Boolean(commandsOf(settingsFor(context, card), profile).verify);

export function authorHasVerify(context: Context, card: Card): boolean {
  const profile = context.config.profiles.get(card.author);
  return profile !== undefined && hasVerify(context, card, profile);
}

export function describeVerification({ command, result, flaky }: Verification): string {
  if (result === "fails_on_base")
    return `${code(command)} fails on the agent's work, and on the base too, so the work was pushed all the same.`;
  const doubt = flaky ? " It is flaky: it failed once, and passed when it was run again." : "";
  return `${code(command)} passed on the agent's work before the push.${doubt}`;
}

/** A failure stands until `verify` passes, whoever has pushed since. */
export function describeFailedVerify(context: Context, card: Card): string | null {
  const { verified, head } = card;
  if (verified?.result !== "fails_on_base") return null;
  if (verified.head === head) return describeVerification(verified);
  const isStillSet = authorHasVerify(context, card);
  return isStillSet ? `${code(verified.command)} failed on an earlier commit, and has not run since.` : null;
}
