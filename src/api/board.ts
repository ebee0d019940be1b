/** What the web board reads. It changes cards through the same calls as everyone else. */

import { setImmediate as turn } from "node:timers/promises";
import { type OpenAPIHono, z } from "@hono/zod-openapi";
import { COLUMNS } from "../core/ports/overview-store.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { judgedHead } from "../core/rules/evidence/inspection.js";
import { readableRepos } from "../core/rules/repos/rights.js";
import { LIMITS } from "../core/tools/limits.js";
import { withDoing } from "../core/views/doing.js";
import { LONGEST_PAGE, overviewOf, type Relative, relativeOf, type Tile, tileOf } from "../core/views/overview.js";
import { type CardAnswer, cardAnswer } from "./cards.js";
import { CARD_PATH, fields, parameter, text, wholeNumber } from "./fields.js";
import { newRoutes, okAs } from "./openapi.js";
import { STATS_QUERY } from "./operations.js";
import type { Services } from "./services.js";
import { sizeReader } from "./size.js";

/** These calls may change in any release, so the OpenAPI file leaves them out. */
const INTERNAL = { method: "get", hide: true, responses: okAs("application/json") } as const;

const size = parameter(wholeNumber(0).pipe(z.number().max(LONGEST_PAGE, `must be at most ${LONGEST_PAGE}`)));
const BOARD_QUERY = fields({
  repo: parameter(text),
  profile: parameter(text),
  mine: parameter(text),
  q: parameter(text.max(LIMITS.titleCharacters, `must have at most ${LIMITS.titleCharacters} characters`)),
  ...Object.fromEntries(COLUMNS.map((column) => [column, size])),
});

const SIZE_REQUEST = { params: CARD_PATH, query: fields({ unpushed: parameter(text) }) };

export interface CardPageAnswer extends CardAnswer, Tile {
  waits_for: Relative[];
  holds_up: Relative[];
  /** The commit of the whole change. A pull request that is only reviewed may have moved on from it. */
  judged_head: string | null;
}

export function boardRoutes(services: Services): OpenAPIHono {
  const { context, tally, doingNow } = services;
  const sizeOf = sizeReader(services);
  return newRoutes()
    .openapi({ ...INTERNAL, path: "/", request: { query: BOARD_QUERY } }, async ({ req, var: { viewer } }) => {
      const { repo, profile, q, mine, ...sizes } = req.valid("query");
      const query = { repo, profile, search: q, mine: mine !== undefined, sizes };
      const overview = await overviewOf(context, viewer, query, { tally, pause: turn });
      return Response.json(withDoing(overview, context, doingNow));
    })
    .openapi({ ...INTERNAL, path: "/plots", request: { query: STATS_QUERY } }, async ({ req, var: { viewer } }) =>
      Response.json(await tally("plots", context.clock.now(), req.valid("query").days, readableRepos(viewer))),
    )
    .openapi({ ...INTERNAL, path: "/cards/{id}/size", request: SIZE_REQUEST }, async ({ req }) =>
      Response.json(await sizeOf(req.valid("param").id, req.valid("query").unpushed === "true")),
    )
    .openapi({ ...INTERNAL, path: "/cards/{id}", request: { params: CARD_PATH } }, ({ req, var: { viewer } }) => {
      const answer = cardAnswer(context, viewer, req.valid("param").id);
      const card = loadCard(context, answer.id);
      return Response.json({
        ...answer,
        ...tileOf(context, viewer, card),
        waits_for: answer.parents.map((id) => relativeOf(context, id)),
        holds_up: answer.children.map((id) => relativeOf(context, id)),
        judged_head: judgedHead(card),
      } satisfies CardPageAnswer);
    });
}
