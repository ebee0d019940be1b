import { Hono } from "hono";
import { z } from "zod";
import type { CardView } from "../core/views/cards.js";
import { CARD_ACTIONS } from "./actions.js";
import { cardId, choice, fields, lane, mustBe, nonBlank, optional, text } from "./fields.js";
import { logPage } from "./log.js";
import { type StuckView, stuckOnCard } from "./queue.js";
import { bodyOf, cardInPath, check, queryOf } from "./requests.js";
import type { Services } from "./services.js";

export const NEW_CARD = fields({
  title: text,
  body: optional(text),
  repo: optional(nonBlank),
  author: optional(text),
  reviewer: text.nullish(),
  skills: optional(z.array(text, mustBe("a list of names"))),
  workspace: optional(choice(["worktree", "scratch"])),
  workspace_path: optional(text),
  base: optional(nonBlank),
  parents: optional(z.array(cardId, mustBe("a list of card IDs"))),
  priority: optional(z.int(mustBe("a whole number"))),
  paused: optional(z.boolean(mustBe("true or false"))),
  idempotency_key: optional(nonBlank),
});

export const CARD_QUERY = fields({ lane: optional(lane), repo: optional(text), after: optional(cardId) });

export type CardAnswer = CardView & { stuck: StuckView[] };

export function cardRoutes(services: Services): Hono {
  const { board } = services;
  const cards = new Hono();
  const answerFor = (id: number): CardAnswer => ({ ...board.getCard(id), stuck: stuckOnCard(services.context, id) });

  cards.post("/", async (context) => {
    const { repo, workspace_path, idempotency_key, ...task } = check(NEW_CARD, await bodyOf(context.req));
    const { id } = board.createTask({
      ...task,
      repo: repo && (await services.resolveRepo(repo, task.base)),
      workspacePath: workspace_path,
      idempotencyKey: idempotency_key,
    });
    return context.json(answerFor(id), 201);
  });

  cards.get("/", (context) => context.json(board.listCards(check(CARD_QUERY, queryOf(context.req)))));

  cards.get("/:id", (context) => context.json(answerFor(cardInPath(context.req.param("id")))));

  cards.get("/:id/log", async (context) =>
    context.json(await logPage(services, cardInPath(context.req.param("id")), queryOf(context.req))),
  );

  for (const action of CARD_ACTIONS) {
    cards.post(`/:id/${action.name}`, async (context) => {
      const id = cardInPath(context.req.param("id"));
      const result = await action.call(services, id, check(action.body, await bodyOf(context.req)));
      return Response.json(action.answers === "result" ? result : answerFor(id));
    });
  }
  return cards;
}
