/** Which calls a signed-in person may make. A call that is not named here is the operator's. */

import type { Context as Call, Hono } from "hono";
import { matchedRoutes } from "hono/route";
import type { Right } from "../core/model/repos.js";
import type { Context } from "../core/ports/context.js";
import { cardFor, isOperator, requireOperator } from "../core/rules/repos/rights.js";
import { parseCardId } from "./card-id.js";

/** Each of these answers with what its viewer may see, or checks the repository that it is given. */
const FOR_PEOPLE = new Set([
  ...["board", "board/plots", "cards", "stats", "schedules", "events", "openapi.json"].map(
    (path) => `GET /api/v1/${path}`,
  ),
  ...["cards", "reviews", "adoptions", "pause", "resume"].map((path) => `POST /api/v1/${path}`),
]);
const ON_A_CARD = ["/api/v1/cards/:id", "/api/v1/board/cards/:id"];
const FOR_READERS = [...ON_A_CARD, "/api/v1/board/cards/:id/threads"];

function routeOf(call: Call): string {
  const route = matchedRoutes(call).findLast(({ method }) => method !== "ALL");
  return `${route?.method} ${route?.path}`;
}

/** A card and its published change are there to be read. Logs and unpushed work need write access, as commands do. */
function rightNeeded(call: Call): Right {
  const route = routeOf(call);
  const isPublished =
    /\/(diff|size)$/.test(route) && !call.req.query("run") && (call.req.query("unpushed") ?? "false") === "false";
  return isPublished || FOR_READERS.some((path) => route === `GET ${path}`) ? "read" : "write";
}

/** Before any input is read, so that a card that is hidden answers just as one that is missing. */
export function enforceRights(app: Pick<Hono, "use">, context: Context): void {
  app.use("/api/v1/*", (call, next) => {
    const route = routeOf(call);
    if (!FOR_PEOPLE.has(route) && !ON_A_CARD.some((path) => route.includes(` ${path}`)))
      requireOperator(call.var.viewer, "This call");
    return next();
  });
  for (const path of ON_A_CARD) {
    app.use(`${path}/*`, (call, next) => {
      const id = parseCardId(call.req.param("id") ?? "");
      if (id !== null && !isOperator(call.var.viewer)) cardFor(context, call.var.viewer, id, rightNeeded(call));
      return next();
    });
  }
}
