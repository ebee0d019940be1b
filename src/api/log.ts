import { type OpenAPIHono, z } from "@hono/zod-openapi";
import { cardName } from "../core/model/card.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { BoardError } from "../core/tools/errors.js";
import type { Shape } from "./answers.js";
import { CARD_PATH, fields, parameter, wholeNumber } from "./fields.js";
import { newRoutes, ok } from "./openapi.js";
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

/** The transcript's call takes the same. */
export const LOG_QUERY = fields({
  run: parameter(wholeNumber(1)),
  from: parameter(wholeNumber(0)),
  tail: parameter(wholeNumber(1)).describe("Start no more than this many bytes before the log's end."),
});

export const PAGE_START = z
  .int()
  .describe("Where it starts. It is past the `from` that was asked for if `tail` skipped something.");

async function logPage(services: Services, cardId: number, query: z.infer<typeof LOG_QUERY>): Promise<LogPage> {
  const { from = 0, tail } = query;
  const { run, live } = loggedRun(services, cardId, query.run);
  if (run === null) return { run, live, from, text: "", next: from, more: false };
  return { run, live, ...(await services.readLog({ run, from, tail, live })) };
}

const Page = z
  .object({
    run: z.int().nullable(),
    live: z.boolean().describe("The agent is still at work, so the log may grow."),
    text: z.string(),
    from: PAGE_START,
    next: z.int().describe("The next `from`."),
    more: z.boolean().describe("More can be read now."),
  } satisfies Shape<LogPage>)
  .openapi("LogPage");

export function logRoutes(services: Services): OpenAPIHono {
  return newRoutes().openapi(
    {
      method: "get",
      path: "/{id}/log",
      operationId: "getLog",
      summary: "Read a run's log from a byte offset, by default the newest run's",
      request: { params: CARD_PATH, query: LOG_QUERY },
      responses: ok(Page),
    },
    async ({ req, json }) => json(await logPage(services, req.valid("param").id, req.valid("query"))),
  );
}
