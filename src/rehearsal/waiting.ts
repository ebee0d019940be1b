import { setTimeout as sleep } from "node:timers/promises";
import { loadCard } from "../core/rules/cards/lookups.js";
import { holdOf } from "../core/rules/holds/find.js";
import { holdSpec } from "../core/rules/holds/table.js";
import { messageOf } from "../core/tools/errors.js";
import { isTransient } from "../github/client/errors.js";
import type { Progress } from "./progress.js";

const POLL_MS = 500;

/** Settles as `work` does, or rejects once `signal` aborts. The work itself goes on. */
export function within<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal.reason);
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}

/** Asks until there is an answer, through GitHub's lags and outages. Only for calls that are safe to repeat. */
export async function poll<T>({ signal, stage }: Progress, ask: () => Promise<T | undefined | false>): Promise<T> {
  for (;;) {
    signal.throwIfAborted();
    try {
      const answer = await ask();
      if (answer !== undefined && answer !== false) return answer;
    } catch (error) {
      if (!isTransient(error)) throw error;
      stage.trouble.passing = messageOf(error);
    }
    await sleep(POLL_MS);
  }
}

/** Why the card will get no further, if it will not. */
function deadEnd({ stage: { github, trouble }, card: own }: Progress): string | undefined {
  const card = own && loadCard(github.context, own.id);
  const hold = card && holdOf(github.context, card);
  return card && hold && !holdSpec(hold).endsByItself ? holdSpec(hold).detail(hold, card) : trouble.final;
}

/** Waits until GitHub shows what the board is to write. */
export function readBack<T>(progress: Progress, read: () => Promise<T | undefined>): Promise<T> {
  return poll(progress, async () => {
    // Taken first, so that a later step's failure is not laid on one that has just succeeded.
    const reason = deadEnd(progress);
    const found = await read();
    if (found === undefined && reason) throw new Error(reason);
    return found;
  });
}
