import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { LIMITS } from "../core/limits.js";
import { clip } from "../core/text.js";
import { requireToken } from "./auth.js";
import { cardRoutes } from "./cards.js";
import { fields, optional, wholeNumber } from "./fields.js";
import { problem, problemFor } from "./problems.js";
import { bodyOf, check, queryOf } from "./requests.js";
import type { Services } from "./services.js";

const NO_FIELDS = fields({});
const STATS_QUERY = fields({ days: optional(wholeNumber(1)) });

const tooLarge = (): Response => problem(413, `The body is past the limit of ${LIMITS.requestBytes / 2 ** 20} MB.`);

const noSuchCall = ({ req }: Context): Response => problem(404, `There is no ${req.method} ${clip(req.path, 200)}.`);

export function createApi(services: Services): Hono {
  const app = new Hono();

  app.get("/healthz", (context) => {
    const problems = services.problems();
    return problems.length === 0 ? context.json({ status: "ok" }) : problem(503, problems.join("; "), { problems });
  });

  app.use("/api/v1/*", requireToken(services.token), bodyLimit({ maxSize: LIMITS.requestBytes, onError: tooLarge }));
  app.route("/api/v1/cards", cardRoutes(services));
  app.get("/api/v1/stats", (context) =>
    context.json(services.board.stats(check(STATS_QUERY, queryOf(context.req)).days)),
  );
  app.post("/api/v1/dispatch", async (context) => {
    check(NO_FIELDS, await bodyOf(context.req));
    return context.json(services.dispatchOnce());
  });

  // Hono forgets the notFound of an app that is mounted in another.
  app.all("/api/v1/*", noSuchCall);
  app.notFound(noSuchCall);
  app.onError((error) => problemFor(error, (fault) => services.logError(fault)));
  return app;
}
