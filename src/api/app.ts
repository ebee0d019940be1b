import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { clip } from "../core/text/plain.js";
import { requireToken } from "./auth.js";
import { boardRoutes } from "./board.js";
import { bodyUpTo } from "./body-limit.js";
import { cardRoutes } from "./cards.js";
import { diffRoutes } from "./diff.js";
import { logRoutes } from "./log.js";
import { describeCalls, newRoutes } from "./openapi.js";
import { operationRoutes } from "./operations.js";
import { pictureRoutes } from "./pictures.js";
import { problem, problemFor } from "./problems.js";
import { pullRoutes } from "./pulls.js";
import { queueRoutes } from "./queue.js";
import { readInput } from "./requests.js";
import { enforceRights } from "./rights.js";
import type { Services } from "./services.js";
import { threadRoutes } from "./threads.js";
import { transcriptRoutes } from "./transcript.js";

const noSuchCall = ({ req }: Context): Response => problem(404, `There is no ${req.method} ${clip(req.path, 200)}.`);

export interface BrowserAccess {
  /** Admits a browser's cookie to /api/v1, as well as the token. */
  guard: MiddlewareHandler;
  routes: OpenAPIHono;
}

export function createApi(services: Services, browser?: BrowserAccess): OpenAPIHono {
  const app = newRoutes();
  app.use("/api/v1/*", browser?.guard ?? requireToken(services.token));
  enforceRights(app, services.context);
  app.use("/api/v1/*", bodyUpTo(), readInput);
  app.route("/api/v1/board", boardRoutes(services));
  app.route("/api/v1/board", threadRoutes(services));
  app.route("/api/v1/cards", cardRoutes(services));
  app.route("/api/v1/cards", diffRoutes(services));
  app.route("/api/v1/cards", logRoutes(services));
  app.route("/api/v1/cards", pictureRoutes(services));
  app.route("/api/v1/cards", transcriptRoutes(services));
  app.route("/api/v1/queue", queueRoutes(services.context));
  app.route("/api/v1", pullRoutes(services));
  app.route("/", operationRoutes(services));
  if (browser) app.route("/", browser.routes);
  describeCalls(app);

  // Hono forgets the notFound of an app that is mounted in another.
  app.all("/api/v1/*", noSuchCall);
  app.notFound(noSuchCall);
  app.onError((error) => problemFor(error, (fault) => services.logError(fault)));
  return app;
}
