import { type Context, Hono, type MiddlewareHandler } from "hono";
import { clip } from "../core/text.js";
import { requireToken } from "./auth.js";
import { boardRoutes } from "./board.js";
import { NO_FIELDS, PAUSE, STATS_QUERY } from "./board-requests.js";
import { bodyUpTo } from "./body-limit.js";
import { cardRoutes } from "./cards.js";
import { METRICS_TYPE, metrics } from "./metrics.js";
import { describeApi } from "./openapi/document.js";
import { problem, problemFor } from "./problems.js";
import { queueRoutes } from "./queue.js";
import { bodyOf, check, queryOf } from "./requests.js";
import type { Services } from "./services.js";

const noSuchCall = ({ req }: Context): Response => problem(404, `There is no ${req.method} ${clip(req.path, 200)}.`);

export interface BrowserAccess {
  /** Admits a browser's cookie to /api/v1, as well as the token. */
  guard: MiddlewareHandler;
  routes: Hono;
}

export function createApi(services: Services, browser?: BrowserAccess): Hono {
  const app = new Hono();

  app.get("/healthz", (context) => {
    const { problems, warnings } = services.health();
    const besides = warnings.length > 0 ? { warnings } : {};
    if (problems.length > 0) return problem(503, problems.join("; "), { problems, ...besides });
    return context.json({ status: "ok", ...besides });
  });
  app.get("/metrics", requireToken(services.token), async (context) =>
    context.body(await metrics(services), 200, { "content-type": METRICS_TYPE }),
  );

  const guard = browser?.guard ?? requireToken(services.token);
  app.use("/api/v1/*", guard, bodyUpTo());
  if (browser) app.route("/", browser.routes);
  app.route("/api/v1/board", boardRoutes(services));
  app.route("/api/v1/cards", cardRoutes(services));
  app.route("/api/v1/queue", queueRoutes(services.context));
  app.get("/api/v1/openapi.json", (context) => context.json(describeApi()));
  app.get("/api/v1/stats", (context) =>
    context.json(services.board.stats(check(STATS_QUERY, queryOf(context.req)).days)),
  );
  app.post("/api/v1/dispatch", async (context) => {
    check(NO_FIELDS, await bodyOf(context.req));
    return context.json(services.dispatchOnce());
  });
  for (const verb of ["pause", "resume"]) {
    app.post(`/api/v1/${verb}`, async (context) => {
      const { repo } = check(PAUSE, await bodyOf(context.req));
      return context.json(services.board.pauseAll(verb === "pause", repo));
    });
  }

  // Hono forgets the notFound of an app that is mounted in another.
  app.all("/api/v1/*", noSuchCall);
  app.notFound(noSuchCall);
  app.onError((error) => problemFor(error, (fault) => services.logError(fault)));
  return app;
}
