/** The calls on the whole board and on the server. */

import type { OpenAPIHono } from "@hono/zod-openapi";
import { Board } from "../core/board/board.js";
import { readableRepos } from "../core/rules/repos/rights.js";
import { listSchedules } from "../core/views/schedules.js";
import { Dispatched, Health, Pauses, Reloaded, Schedules, Stats } from "./answers.js";
import { requireToken } from "./auth.js";
import { fields, nonBlank, optional, parameter, wholeNumber } from "./fields.js";
import { KEY, NEEDLESS_KEY } from "./keys.js";
import { METRICS_TYPE, metrics } from "./metrics.js";
import { jsonBody, newRoutes, ok, okAs } from "./openapi.js";
import { problem } from "./problems.js";
import type { Services } from "./services.js";

export const STATS_QUERY = fields({ days: parameter(wholeNumber(1)) });

const PAUSE_CALLS = [
  ["pause", "Start no agent in one repository, or on the whole board"],
  ["resume", "End such a pause"],
] as const;

export function operationRoutes(services: Services): OpenAPIHono {
  const routes = newRoutes();
  routes.openapi(
    {
      method: "post",
      path: "/api/v1/dispatch",
      operationId: "dispatch",
      summary: "Start the runs that may start now, and say which cards are held",
      request: { body: jsonBody(fields(NEEDLESS_KEY)) },
      responses: ok(Dispatched),
    },
    ({ json }) => json(services.dispatchOnce()),
  );
  routes.openapi(
    {
      method: "post",
      path: "/api/v1/reload",
      operationId: "reload",
      summary: "Read kanbounce.yml again; a broken file is a 409, and changes nothing",
      request: { body: jsonBody(fields(NEEDLESS_KEY)) },
      responses: ok(Reloaded),
    },
    ({ json }) => json(services.reload()),
  );
  for (const [verb, summary] of PAUSE_CALLS) {
    routes.openapi(
      {
        method: "post",
        path: `/api/v1/${verb}`,
        operationId: `${verb}Board`,
        summary,
        request: {
          body: jsonBody(
            fields({
              repo: optional(nonBlank).describe(
                "OWNER/NAME, or for the operator the absolute path of a local repository.",
              ),
              ...KEY,
            }),
          ),
        },
        responses: ok(Pauses),
      },
      ({ req, json, var: { viewer } }) => {
        const { repo, idempotency_key: key } = req.valid("json");
        return json(new Board(services.context, viewer).pauseAll(verb === "pause", repo, key));
      },
    );
  }
  routes.openapi(
    {
      method: "get",
      path: "/api/v1/stats",
      operationId: "getStats",
      summary: "Count the cards in each lane, and sum what recent runs spent",
      request: { query: STATS_QUERY },
      responses: ok(Stats),
    },
    async ({ req, json, var: { viewer } }) =>
      json(await services.tally("stats", services.context.clock.now(), req.valid("query").days, readableRepos(viewer))),
  );
  routes.openapi(
    {
      method: "get",
      path: "/api/v1/schedules",
      operationId: "listSchedules",
      summary: "List each repository's schedules, with their next time and last card",
      responses: ok(Schedules),
    },
    ({ json, var: { viewer } }) => json(listSchedules(services.context, viewer)),
  );
  routes.openapi(
    {
      method: "get",
      path: "/healthz",
      operationId: "getHealth",
      summary: "Ask if the server is well",
      security: [],
      responses: okAs("application/json", Health),
    },
    () => {
      const { problems, warnings } = services.health();
      const besides = warnings.length > 0 ? { warnings } : {};
      if (problems.length > 0) return problem(503, problems.join("; "), { problems, ...besides });
      return Response.json({ status: "ok", ...besides });
    },
  );
  routes.openapi(
    {
      method: "get",
      path: "/metrics",
      operationId: "getMetrics",
      summary: "Read the gauges for Prometheus",
      middleware: requireToken(services.token),
      responses: okAs("text/plain"),
    },
    async ({ body }) => body(await metrics(services), 200, { "content-type": METRICS_TYPE }),
  );
  return routes;
}
