/** The public calls, each with the validators that its handler uses. */
import type { z } from "zod";
import { CARD_ACTIONS } from "../actions.js";
import { NO_FIELDS, PAUSE, STATS_QUERY } from "../board-requests.js";
import { CARD_QUERY, NEW_CARD } from "../cards.js";
import { EVENTS_QUERY, RESUME_HEADER } from "../events.js";
import { LOG_QUERY } from "../log.js";
import { RETRY } from "../queue.js";
import type { ANSWERS } from "./answers.js";

export interface Call {
  name: string;
  route: `${"get" | "post"} /${string}`;
  summary: string;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  body?: z.ZodType;
  status?: 201;
  /** A schema's name, or the media type of an answer that has none. */
  answer: keyof typeof ANSWERS | `${string}/${string}`;
  needsNoToken?: true;
}

export const CALLS: readonly Call[] = [
  {
    name: "createCard",
    route: "post /api/v1/cards",
    summary: "Make a card",
    body: NEW_CARD,
    status: 201,
    answer: "Card",
  },
  { name: "listCards", route: "get /api/v1/cards", summary: "List cards", query: CARD_QUERY, answer: "CardPage" },
  { name: "getCard", route: "get /api/v1/cards/{id}", summary: "Read a card and its history", answer: "Card" },
  {
    name: "getLog",
    route: "get /api/v1/cards/{id}/log",
    summary: "Read a run's log from a byte offset, by default the newest run's",
    query: LOG_QUERY,
    answer: "LogPage",
  },
  ...CARD_ACTIONS.map(
    ({ name, summary, body, answers }): Call => ({
      name: `${name}Card`,
      route: `post /api/v1/cards/{id}/${name}`,
      summary,
      body,
      answer: answers === "result" ? "Routed" : "Card",
    }),
  ),
  {
    name: "dispatch",
    route: "post /api/v1/dispatch",
    summary: "Start the runs that may start now, and say which cards are held",
    body: NO_FIELDS,
    answer: "Dispatched",
  },
  {
    name: "pauseBoard",
    route: "post /api/v1/pause",
    summary: "Start no agent in one repository, or on the whole board",
    body: PAUSE,
    answer: "Pauses",
  },
  { name: "resumeBoard", route: "post /api/v1/resume", summary: "End such a pause", body: PAUSE, answer: "Pauses" },
  { name: "getQueue", route: "get /api/v1/queue", summary: "List stuck webhooks and writes", answer: "Queue" },
  {
    name: "retryQueue",
    route: "post /api/v1/queue/retry",
    summary: "Try one stuck entry again, or all of them",
    body: RETRY,
    answer: "Retried",
  },
  {
    name: "getStats",
    route: "get /api/v1/stats",
    summary: "Count the cards in each lane, and sum what recent runs spent",
    query: STATS_QUERY,
    answer: "Stats",
  },
  {
    name: "followEvents",
    route: "get /api/v1/events",
    summary: "Follow the board as server-sent events, whose data is News",
    query: EVENTS_QUERY,
    headers: RESUME_HEADER,
    answer: "text/event-stream",
  },
  {
    name: "createSignInLink",
    route: "post /api/v1/signin",
    summary: "Make a link that signs one browser in",
    answer: "SignInLink",
  },
  { name: "getOpenApi", route: "get /api/v1/openapi.json", summary: "Read this document", answer: "application/json" },
  {
    name: "getHealth",
    route: "get /healthz",
    summary: "Ask if the server is well",
    answer: "Health",
    needsNoToken: true,
  },
  { name: "getMetrics", route: "get /metrics", summary: "Read the gauges for Prometheus", answer: "text/plain" },
];
