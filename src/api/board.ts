/** What the web board reads. It changes cards through the same calls as everyone else. */
import { type OpenAPIHono, z } from "@hono/zod-openapi";
import { loadCard } from "../core/context.js";
import { LIMITS } from "../core/limits.js";
import {
  COLUMNS,
  LONGEST_PAGE,
  overviewOf,
  type Relative,
  relativeOf,
  type Tile,
  tileOf,
} from "../core/views/overview.js";
import { plotsOf } from "../core/views/plots.js";
import type { CardAnswer } from "./cards.js";
import { withDoing } from "./doing.js";
import { CARD_PATH, fields, parameter, text, wholeNumber } from "./fields.js";
import { newRoutes, okAs } from "./openapi.js";
import { STATS_QUERY } from "./operations.js";
import { stuckOnCard } from "./queue.js";
import type { Services } from "./services.js";

/** These calls may change in any release, so the OpenAPI file leaves them out. */
const INTERNAL = { method: "get", hide: true, responses: okAs("application/json") } as const;

const size = parameter(wholeNumber(0).pipe(z.number().max(LONGEST_PAGE, `must be at most ${LONGEST_PAGE}`)));
const BOARD_QUERY = fields({
  repo: parameter(text),
  profile: parameter(text),
  q: parameter(text.max(LIMITS.titleCharacters, `must have at most ${LIMITS.titleCharacters} characters`)),
  ...Object.fromEntries(COLUMNS.map((column) => [column, size])),
});

export type CardPageAnswer = CardAnswer & Tile & { waits_for: Relative[]; holds_up: Relative[] };

export function boardRoutes({ board, context, doingNow }: Services): OpenAPIHono {
  return newRoutes()
    .openapi({ ...INTERNAL, path: "/", request: { query: BOARD_QUERY } }, ({ req }) => {
      const { repo, profile, q, ...sizes } = req.valid("query");
      const overview = overviewOf(context, { repo, profile, search: q, sizes });
      return Response.json(withDoing(overview, context, doingNow));
    })
    .openapi({ ...INTERNAL, path: "/plots", request: { query: STATS_QUERY } }, ({ req }) =>
      Response.json(plotsOf(context, req.valid("query").days)),
    )
    .openapi({ ...INTERNAL, path: "/cards/{id}", request: { params: CARD_PATH } }, ({ req }) => {
      const card = board.getCard(req.valid("param").id);
      return Response.json({
        ...card,
        ...tileOf(context, loadCard(context, card.id)),
        stuck: stuckOnCard(context, card.id),
        waits_for: card.parents.map((id) => relativeOf(context, id)),
        holds_up: card.children.map((id) => relativeOf(context, id)),
      } satisfies CardPageAnswer);
    });
}
