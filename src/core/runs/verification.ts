/** What came of the repository's own `verify` command. */

import type { Card, Verification } from "../model.js";
import { code } from "../words/markdown.js";

/** The repository's own check of the card's head, if it had one. */
export const verificationOf = ({ verified, head }: Card): Verification | null =>
  verified?.head === head ? { command: verified.command, result: verified.result } : null;

export const describeVerification = ({ command, result }: Verification): string =>
  result === "passed"
    ? `${code(command)} passed on the agent's work before the push.`
    : `${code(command)} fails on the agent's work, and on the base too, so the work was pushed all the same.`;
