import { cardName } from "../core/model/card.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { BoardError } from "../core/tools/errors.js";
import type { LogChunk, Services } from "./services.js";

export interface LoggedRun {
  /** Null for a card that has not run. */
  run: number | null;
  /** Whether the agent is still at work, so that the log may grow. */
  live: boolean;
}

export type LogPage = LoggedRun & LogChunk;

/** Ask it before the file is read, or a run that ended in between would lose its last lines. */
export function loggedRun(services: Services, cardId: number, wanted?: number): LoggedRun {
  const card = loadCard(services.context, cardId);
  const { runs } = services.context.store;
  const found = wanted === undefined ? runs.recent(card.id, 1)[0] : runs.get(wanted);
  const run = found?.cardId === card.id ? found : undefined;
  if (!run && wanted !== undefined) throw new BoardError("not_found", `${cardName(card)} has no run ${wanted}.`);
  return { run: run?.id ?? null, live: run?.state === "running" };
}

export async function logPage(services: Services, cardId: number, wanted?: number, from = 0): Promise<LogPage> {
  const { run, live } = loggedRun(services, cardId, wanted);
  if (run === null) return { run, live, text: "", next: from, more: false };
  return { run, live, ...(await services.readLog({ run, from, live })) };
}
