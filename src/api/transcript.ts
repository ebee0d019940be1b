import { type OpenAPIHono, z } from "@hono/zod-openapi";
import {
  ACTIONS,
  CALL_STATES,
  type CallEntry,
  TEXT_KINDS,
  type TextEntry,
  TODO_STATES,
  type TranscriptPart,
} from "../core/text/transcript.js";
import type { Shape } from "./answers.js";
import { CARD_PATH } from "./fields.js";
import { LOG_QUERY, type LoggedRun, loggedRun, PAGE_START } from "./log.js";
import { newRoutes, ok } from "./openapi.js";
import type { Services } from "./services.js";

export type TranscriptPage = LoggedRun & TranscriptPart;

const Text = z
  .object({
    kind: z.enum(TEXT_KINDS).describe("`output` is any line of the log that is not an agent's event."),
    text: z.string(),
    piece: z.literal(true).optional().describe("Join it to the entry before, if that is a piece of the same kind."),
  } satisfies Shape<TextEntry>)
  .openapi("TranscriptText");

const Call = z
  .object({
    kind: z.enum(["call", "update"]).describe("An update has the fields that changed of the latest call with its id."),
    id: z.string().optional(),
    action: z.enum(ACTIONS).optional(),
    title: z.string().optional().describe("The command, the file, or the tool with its input."),
    state: z.enum(CALL_STATES).optional(),
    output: z.string().optional(),
    patch: z.string().optional().describe("A unified diff, without hunk headers where the lines are not known."),
    todos: z.array(z.object({ text: z.string(), state: z.enum(TODO_STATES) })).optional(),
  } satisfies Shape<CallEntry>)
  .openapi("TranscriptCall");

const Page = z
  .object({
    run: z.int().nullable(),
    live: z.boolean().describe("The agent is still at work, so the transcript may grow."),
    entries: z.array(z.union([Text, Call])),
    from: PAGE_START,
    next: z.int().describe("The next `from`."),
    more: z.boolean().describe("More can be read now."),
  } satisfies Shape<TranscriptPage>)
  .openapi("TranscriptPage");

export function transcriptRoutes(services: Services): OpenAPIHono {
  return newRoutes().openapi(
    {
      method: "get",
      path: "/{id}/transcript",
      operationId: "getTranscript",
      summary: "Read a run's transcript from a byte offset of its log, by default the newest run's",
      request: { params: CARD_PATH, query: LOG_QUERY },
      responses: ok(Page),
    },
    async ({ req, json }) => {
      const { run: wanted, from = 0, tail } = req.valid("query");
      const { run, live } = loggedRun(services, req.valid("param").id, wanted);
      const none: TranscriptPart = { entries: [], from, next: from, more: false };
      return json({ run, live, ...(run === null ? none : await services.readTranscript({ run, from, tail, live })) });
    },
  );
}
