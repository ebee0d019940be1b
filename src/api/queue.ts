/** The entries of the inbox and the outbox that are stuck. Their payloads are never shown. */
import { Hono } from "hono";
import { type Context, loadCard } from "../core/context.js";
import { BoardError } from "../core/errors.js";
import type { StuckEntry } from "../core/store.js";
import { QUEUES, type QueueName } from "../core/store.js";
import { clip, isoTime } from "../core/text.js";
import { NO_FIELDS } from "./board-requests.js";
import { fields, mustBe, optional, text } from "./fields.js";
import { bodyOf, check, queryOf } from "./requests.js";

const MOST_SHOWN = 100;
const LONGEST_ERROR = 1000;

const entryId = text
  .trim()
  .toLowerCase()
  .regex(/^(inbox|outbox)-\d{1,15}$/, mustBe("an entry's ID such as inbox-12 or outbox-7"));
export const RETRY = fields({ id: optional(entryId) });

export interface StuckView {
  id: string;
  state: "retrying" | "set_aside";
  card: number | null;
  stream: string;
  kind: string;
  delivery: string | null;
  failures: number;
  error: string;
  at: string;
  next_try_at: string | null;
}

type Counts = { waiting: number; retrying: number; set_aside: number };
export type QueueReport = Record<QueueName, Counts> & { stuck: StuckView[] };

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
  const { repoId, issue, pull } = loadCard(context, id);
  const conversations = [issue, pull?.number].flatMap((number) => (number ? `${repoId}#${number}` : []));
  return stuckIn(context, [`K${id}:*`, ...conversations.flatMap((stream) => [stream, `${stream}:*`])]);
}

function report(context: Context): QueueReport {
  const counts = (name: QueueName): Counts => {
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

export function queueRoutes(context: Context): Hono {
  return new Hono()
    .get("/", ({ req, json }) => {
      check(NO_FIELDS, queryOf(req));
      return json(report(context));
    })
    .post("/retry", async ({ req, json }) => json({ retried: retry(context, check(RETRY, await bodyOf(req)).id) }));
}
