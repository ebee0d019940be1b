import { RequestError } from "octokit";
import type { Clock } from "../../core/tools/clock.js";
import { messageOf, Outage } from "../../core/tools/errors.js";

/** Nothing is wrong with the request: it only has to wait. */
export class NotYet extends Outage {
  constructor(
    message: string,
    readonly until: number | null = null,
  ) {
    super(message);
  }
}

/** GitHub does not know a new token yet. */
export class TokenLag extends NotYet {}

/** For this repository the issue is gone, as a deleted one is. */
export class Transferred extends RequestError {
  constructor(url: string) {
    super("The issue was transferred to another repository.", 410, { request: { method: "GET", url, headers: {} } });
  }
}

/** For a caller who waits for the answer, and so has no queue to try again. */
export async function despiteLag<T>(clock: Clock, call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (!(error instanceof TokenLag)) throw error;
    await new Promise<void>((wake) => clock.at(error.until ?? 0, wake));
    return despiteLag(clock, call);
  }
}

export const statusOf = (error: unknown): number | undefined =>
  error instanceof RequestError ? error.status : undefined;

/** Resolves to null where GitHub answers with one of `statuses`. */
export async function unless<T>(statuses: number[], call: Promise<T>): Promise<T | null> {
  try {
    return await call;
  } catch (error) {
    if (statuses.includes(statusOf(error) ?? 0)) return null;
    throw error;
  }
}

export const unlessGone = <T>(call: Promise<T>): Promise<T | null> => unless([404, 410], call);

/** Whether the same call may well work later. Octokit reports a network fault as a 500. */
export function isTransient(error: unknown): boolean {
  const status = statusOf(error) ?? 0;
  return error instanceof NotYet || status >= 500 || status === 401 || status === 408;
}

export const isLockedOut = (error: unknown): boolean =>
  [403, 422].includes(statusOf(error) ?? 0) && /\blocked\b|\block prevents/i.test(messageOf(error));

/** Takes git's words too. */
export const saysArchived = (words: string): boolean => /repository (?:was|has been|is) archived/i.test(words);

/** Git's own errors are all worth another try, since a refusal comes back as an outcome. */
export const retried = <T>(work: Promise<T>, what = "The push"): Promise<T> =>
  work.catch((error: unknown) => {
    throw error instanceof NotYet ? error : new NotYet(`${what} failed: ${messageOf(error)}`);
  });
