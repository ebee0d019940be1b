/** The entries of the inbox and the outbox that are stuck. Their payloads are never shown. */
import type { OpenAPIHono, z } from "@hono/zod-openapi";
import { Board } from "../core/board/board.js";
import type { Context } from "../core/ports/context.js";
import { QUEUES, type QueueName, type StuckEntry } from "../core/ports/queue.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { clip, isoTime } from "../core/text/plain.js";
import { BoardError } from "../core/tools/errors.js";
import { Queue, Retried, type StuckEntry as StuckAnswer } from "./answers.js";
import { fields, mustBe, optional, text } from "./fields.js";
import { KEY } from "./keys.js";
import { jsonBody, newRoutes, ok } from "./openapi.js";

const MOST_SHOWN = 100;
const LONGEST_ERROR = 1000;

const entryId = text
  .trim()
  .toLowerCase()
  .regex(/^(inbox|outbox)-\d{1,15}$/, mustBe("an entry's ID such as inbox-12 or outbox-7"));

export type StuckView = z.infer<typeof StuckAnswer>;
export type QueueReport = z.infer<typeof Queue>;

function cardOfStream({ store: { cards } }: Context, stream: string): number | null {
  const [, card, repo, number] = /^(?:K(\d+):|(\d+)#(\d+))/.exec(stream) ?? [];
  if (!repo) return card ? Number(card) : null;
  return (cards.byPull(Number(repo), Number(number)) ?? cards.byIssue(Number(repo), Number(number)))?.id ?? null;
}

function view(context: Context, queue: QueueName, entry: StuckEntry): StuckView {
  const { id, stream, kind, key, failures, error, at, dueAt } = entry;
  return {
    id: `${queue}-${id}`,
    state: dueAt === null ? "set_aside" : "retrying",
    card: cardOfStream(context, stream),
    stream,
    kind,
    delivery: queue === "inbox" ? key : null,
    failures,
    error: clip(error, LONGEST_ERROR),
    at: isoTime(at),
    next_try_at: dueAt === null ? null : isoTime(dueAt),
  };
}

const stuckIn = (context: Context, streams: string[]): StuckView[] =>
  QUEUES.flatMap((name) => context.store[name].stuck(streams, MOST_SHOWN).map((entry) => view(context, name, entry)));

export function stuckOnCard(context: Context, id: number): StuckView[] {
  const { repoId, issue, pullNumber } = loadCard(context, id);
  const conversations = [issue, pullNumber].flatMap((number) => (number ? `${repoId}#${number}` : []));
  return stuckIn(context, [`K${id}:*`, ...conversations.flatMap((stream) => [stream, `${stream}:*`])]);
}

function report(context: Context): QueueReport {
  const counts = (name: QueueName): QueueReport[QueueName] => {
    const { retrying, setAside } = context.store[name].troubles();
    return { waiting: context.store[name].depth(), retrying, set_aside: setAside };
  };
  return { inbox: counts("inbox"), outbox: counts("outbox"), stuck: stuckIn(context, ["*"]) };
}

function retry({ store, clock }: Context, id: string | undefined): string[] {
  if (id === undefined) {
    return store.transaction(() =>
      QUEUES.flatMap((name) => store[name].retryAll(clock.now()).map((n) => `${name}-${n}`)),
    );
  }
  const [name, number] = id.split("-") as [QueueName, string];
  if (store[name].retry(Number(number), clock.now())) return [id];
  throw new BoardError("not_found", `${id} is not stuck: it has gone through, waits its turn, or never existed.`);
}

export function queueRoutes(context: Context): OpenAPIHono {
  return newRoutes()
    .openapi(
      {
        method: "get",
        path: "/",
        operationId: "getQueue",
        summary: "List stuck webhooks and writes",
        request: { query: fields({}) },
        responses: ok(Queue),
      },
      ({ json }) => json(report(context)),
    )
    .openapi(
      {
        method: "post",
        path: "/retry",
        operationId: "retryQueue",
        summary: "Try one stuck entry again, or all of them",
        request: { body: jsonBody(fields({ id: optional(entryId), ...KEY })) },
        responses: ok(Retried),
      },
      ({ req, json, var: { viewer } }) => {
        const { id, idempotency_key: key } = req.valid("json");
        return json(
          new Board(context, viewer).once(key, { retry: id ?? "all" }, () => ({ retried: retry(context, id) })),
        );
      },
    );
}
