/** The board's events as server-sent events. A stream holds a place in the log and no backlog. */
import { type OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import type { CardEvent } from "../core/model/card.js";
import type { Context } from "../core/ports/context.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { type Pauses, pausesOf } from "../core/rules/repos/pauses.js";
import { canSee, rightOn, type Viewer } from "../core/rules/repos/rights.js";
import { isoTime } from "../core/text/plain.js";
import type { News } from "../core/views/narrate.js";
import { eventFor } from "../core/views/shown.js";
import { NewsAnswer } from "./answers.js";
import { sessionOf } from "./cookies.js";
import { fields, parameter, text, wholeNumber } from "./fields.js";
import { newRoutes, okAs } from "./openapi.js";
import type { SignIn } from "./sign-in.js";

const HEARTBEAT_MS = 15_000;
const RECONNECT_MS = 1000;
const MOST_BEHIND = 1000;
const BATCH = 100;

const FOLLOW = {
  method: "get",
  path: "/api/v1/events",
  operationId: "followEvents",
  summary: "Follow the board as server-sent events, whose data is News",
  request: {
    // A browser's EventSource can send no header, so its session's proof comes here.
    query: fields({ after: parameter(wholeNumber(0)), proof: parameter(text) }),
    headers: z.object({ "Last-Event-ID": parameter(wholeNumber(0)) }),
  },
  responses: okAs("text/event-stream"),
} satisfies RouteConfig;

const HEADERS = {
  "content-type": "text/event-stream; charset=utf-8",
  "cache-control": "no-store, no-transform",
  // Without this header nginx would hold events back.
  "x-accel-buffering": "no",
};

const marker = (name: string, seq: number): string =>
  `id: ${seq}\nevent: ${name}\ndata: ${JSON.stringify({ seq })}\n\n`;

/** The frames of the events that the viewer may see. */
function newsFrames(context: Context, viewer: Viewer, events: CardEvent[]): string {
  const frames = events.map(({ seq, cardId, kind, at, data }) => {
    const card = loadCard(context, cardId);
    const whole: News = { seq, card: cardId, title: card.title, kind, at: isoTime(at), data };
    const news = rightOn(viewer, card) && eventFor(context, viewer, card, whole);
    return news ? `id: ${seq}\ndata: ${JSON.stringify(news)}\n\n` : "";
  });
  return frames.join("");
}

/** Resolves at the next commit, at `time`, or when one of the signals is raised. */
function nextChange({ store, clock }: Context, time: number, signals: AbortSignal[]): Promise<void> {
  return new Promise((resolve) => {
    const undo = [store.onCommit(wake), clock.at(time, wake)];
    for (const signal of signals) signal.addEventListener("abort", wake);
    function wake(): void {
      for (const each of undo) each();
      for (const signal of signals) signal.removeEventListener("abort", wake);
      resolve();
    }
  });
}

async function* frames(
  context: Context,
  from: number,
  signals: AbortSignal[],
  viewerNow: () => Promise<Viewer | null>,
  isForPage: boolean,
): AsyncGenerator<string> {
  const { store, clock } = context;
  let place = from;
  let { mark } = store.changedQuietly();
  let beatAt = clock.now() + HEARTBEAT_MS;
  let toldPauses = JSON.stringify({ board: false, repos: [] } satisfies Pauses);
  // So that a client that has seen no event yet can resume without a gap.
  yield `retry: ${RECONNECT_MS}\n${marker("start", place)}`;
  const isEnded = (): boolean => signals.some(({ aborted }) => aborted);
  while (!isEnded()) {
    const viewer = await viewerNow();
    if (!viewer || isEnded()) return;
    const newest = store.events.newestSeq();
    const pauses = JSON.stringify(pausesOf(context, viewer));
    const quiet = store.changedQuietly(mark);
    // A place ahead of the log means that the board was restored from a backup.
    if (place > newest || newest - place > MOST_BEHIND) {
      place = newest;
      yield marker("reset", place);
    } else if (pauses !== toldPauses) {
      toldPauses = pauses;
      yield `event: pauses\ndata: ${pauses}\n\n`;
    } else if (place < newest) {
      const events = store.events.after(place, BATCH);
      place = events.at(-1)?.seq ?? newest;
      const news = newsFrames(context, viewer, events);
      if (news !== "") yield news;
    } else if (isForPage && quiet.mark > mark) {
      mark = quiet.mark;
      const cards = quiet.cardIds.filter((id) => canSee(context, viewer, id));
      if (cards.length > 0) yield `event: changed\ndata: ${JSON.stringify({ cards })}\n\n`;
    } else if (clock.now() >= beatAt) {
      beatAt = clock.now() + HEARTBEAT_MS;
      yield ": heartbeat\n\n";
    } else await nextChange(context, beatAt, signals);
  }
}

/** Streams end when `stopping` is raised, when their session does, and when its rights cannot be checked. */
export function eventRoutes(context: Context, { sessions, viewers }: SignIn, stopping: AbortSignal): OpenAPIHono {
  const routes = newRoutes();
  routes.openAPIRegistry.register("News", NewsAnswer);
  return routes.openapi(FOLLOW, (call) => {
    const session = sessionOf(call, sessions);
    const gone = new AbortController();
    // A browser reconnects to the same URL, so the header is the newer of the two.
    const from =
      call.req.valid("header")["Last-Event-ID"] ?? call.req.valid("query").after ?? context.store.events.newestSeq();
    const { viewer } = call.var;
    const viewerNow = async (): Promise<Viewer | null> => (session ? viewers.of(session).catch(() => null) : viewer);
    const source = frames(context, from, [stopping, gone.signal], viewerNow, session !== undefined);
    const body = new ReadableStream<Uint8Array>(
      {
        async pull(stream): Promise<void> {
          const { done, value } = await source.next();
          if (gone.signal.aborted) return;
          if (done) stream.close();
          else stream.enqueue(Buffer.from(value));
        },
        cancel: () => gone.abort(),
      },
      // Nothing is read from the board until the socket has room for it.
      { highWaterMark: 0 },
    );
    return call.body(body, 200, HEADERS);
  });
}
