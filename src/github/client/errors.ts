import { RequestError } from "octokit";

/** Nothing is wrong with the request: it only has to wait. */
export class NotYet extends Error {
  constructor(
    message: string,
    readonly until: number | null = null,
  ) {
    super(message);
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
export function isPassing(error: unknown): boolean {
  const status = statusOf(error) ?? 0;
  return error instanceof NotYet || status >= 500 || status === 401 || status === 408;
}
