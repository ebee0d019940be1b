/** A call that has an idempotency key acts once. Its receipt lies with those of workflows' calls. */

import type { Actor, KeyedCall } from "../model/card.js";
import type { Context } from "../ports/context.js";
import { canonicalJson } from "../text/canonical.js";
import { DAY_MS } from "../tools/clock.js";
import { BoardError, invalid, refusal } from "../tools/errors.js";
import { LIMITS } from "../tools/limits.js";

export const KEY_LIFE_DAYS = 7;

const FIELD = "idempotency_key";
/** A key is its actor's, in whichever repository the call acts. */
const NO_REPO = 0;

/** The actor as they make one call. `words` is all that tells it from another call. */
export function withKey({ host }: Context, actor: Actor, given: string | undefined, words: object): Actor {
  if (given === undefined) return actor;
  const key = given.trim();
  if (key === "") throw invalid("The idempotency key is blank.", FIELD);
  if (key.length > LIMITS.keyCharacters)
    throw invalid(`The idempotency key has more than ${LIMITS.keyCharacters} characters.`, FIELD);
  const id = JSON.stringify([actor.kind, actor.name.toLowerCase(), key]);
  return { ...actor, call: { id, wording: host.digest(canonicalJson(words)) } };
}

/** What the call was answered before, if it has acted. It throws if the key was spent on another call. */
export function firstAnswer<Answer extends object>({ store, clock }: Context, call: KeyedCall): Answer | undefined {
  const first = store.receipts.all(NO_REPO, call.id).find(({ until }) => until >= clock.now());
  if (first && first.wording !== call.wording)
    throw refusal("An earlier call with this key has already taken effect, and this one differs from it.", FIELD);
  return first?.answer as Answer | undefined;
}

/** Keeps the receipt in one transaction with `act`, or gives the first answer. Rights must have been checked. */
export function actOnce<Answer extends object>(context: Context, { call }: Actor, act: () => Answer): Answer {
  if (!call) return act();
  const { store, clock } = context;
  const answer = store.transaction(() => {
    const first = firstAnswer<Answer>(context, call);
    if (first) return first;
    try {
      const answer = act();
      const until = clock.now() + KEY_LIFE_DAYS * DAY_MS;
      store.receipts.expire(clock.now());
      store.receipts.put({ repoId: NO_REPO, callId: call.id, wording: call.wording, attempt: 1, answer, until });
      return answer;
    } catch (error) {
      // `act` undoes its own writes, and what `apply` remembers of a refused command must stay.
      if (error instanceof BoardError) return error;
      throw error;
    }
  });
  if (answer instanceof BoardError) throw answer;
  return answer;
}
