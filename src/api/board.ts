/** What the web board reads. It changes cards through the same calls as everyone else. */
import { Hono } from "hono";
import { z } from "zod";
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
import { STATS_QUERY } from "./board-requests.js";
import type { CardAnswer } from "./cards.js";
import { fields, optional, text, wholeNumber } from "./fields.js";
import { stuckOnCard } from "./queue.js";
import { cardInPath, check, queryOf } from "./requests.js";
import type { Services } from "./services.js";

const size = optional(wholeNumber(0).pipe(z.number().max(LONGEST_PAGE, `must be at most ${LONGEST_PAGE}`)));
const BOARD_QUERY = fields({
  repo: optional(text),
  profile: optional(text),
  q: optional(text.max(LIMITS.titleCharacters, `must have at most ${LIMITS.titleCharacters} characters`)),
  ...Object.fromEntries(COLUMNS.map((column) => [column, size])),
});

export type CardPageAnswer = CardAnswer & Tile & { waits_for: Relative[]; holds_up: Relative[] };

export function boardRoutes({ board, context }: Services): Hono {
  return new Hono()
    .get("/", ({ req }) => {
      const { repo, profile, q, ...sizes } = check(BOARD_QUERY, queryOf(req));
      return Response.json(overviewOf(context, { repo, profile, search: q, sizes }));
    })
    .get("/plots", ({ req }) => Response.json(plotsOf(context, check(STATS_QUERY, queryOf(req)).days)))
    .get("/cards/:id", ({ req }) => {
      const card = board.getCard(cardInPath(req.param("id")));
      return Response.json({
        ...card,
        ...tileOf(context, loadCard(context, card.id)),
        stuck: stuckOnCard(context, card.id),
        waits_for: card.parents.map((id) => relativeOf(context, id)),
        holds_up: card.children.map((id) => relativeOf(context, id)),
      } satisfies CardPageAnswer);
    });
}
