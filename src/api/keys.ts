/** The field `idempotency_key`, which every call that acts takes. */

import { firstAnswer, KEY_LIFE_DAYS } from "../core/door/receipts.js";
import type { Actor } from "../core/model/card.js";
import type { Context } from "../core/ports/context.js";
import { LIMITS } from "../core/tools/limits.js";
import { KeyedMutex } from "../core/tools/mutex.js";
import { nonBlank, optional } from "./fields.js";

export const KEY = {
  idempotency_key: optional(nonBlank).describe(
    `Up to ${LIMITS.keyCharacters} characters. For ${KEY_LIFE_DAYS} days, a repeat of the call with this key does nothing, ` +
      "and gets the first outcome. Another call with it is refused.",
  ),
};

/** For a call that only brings the server up to date. */
export const NEEDLESS_KEY = {
  idempotency_key: optional(nonBlank).describe("Has no effect, since a repeat of this call does no harm."),
};

const underWay = new KeyedMutex<string>();

/** For a call that asks GitHub before it acts. A repeat waits for the call on its way, and asks nothing if that acted. */
export function askOnce<Answer extends object>(
  context: Context,
  { call }: Actor,
  ask: () => Promise<Answer>,
): Promise<{ answer: Answer; isRepeat: boolean }> {
  async function attempt(): Promise<{ answer: Answer; isRepeat: boolean }> {
    const first = call && firstAnswer<Answer>(context, call);
    return { answer: first ?? (await ask()), isRepeat: first !== undefined };
  }
  return call ? underWay.run(call.id, attempt) : attempt();
}
