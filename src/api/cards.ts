import { type OpenAPIHono, z } from "@hono/zod-openapi";
import { Board, routeAnswer } from "../core/board/board.js";
import { withKey } from "../core/door/receipts.js";
import type { Context } from "../core/ports/context.js";
import type { Command, Outcome } from "../core/rules/commands/command.js";
import { type CommandName, commandsBy, specOf } from "../core/rules/commands/table.js";
import { isOperator, requireWriteIn, type Viewer } from "../core/rules/repos/rights.js";
import type { CardView } from "../core/views/cards.js";
import { Card, CardPage, CommandResult, Routed } from "./answers.js";
import {
  CARD_PATH,
  cardId,
  choice,
  fields,
  flag,
  integer,
  lane,
  mustBe,
  names,
  nonBlank,
  optional,
  parameter,
  shapeOf,
  text,
} from "./fields.js";
import { askOnce, KEY } from "./keys.js";
import { created, jsonBody, newRoutes, ok, okAs } from "./openapi.js";
import { type StuckView, stuckOnCard } from "./queue.js";
import type { Services } from "./services.js";

const NEW_CARD = fields({
  title: text,
  body: optional(text).describe("The task."),
  repo: optional(nonBlank).describe("OWNER/NAME of a repository that the App is installed on."),
  author: optional(text).describe("A profile."),
  reviewer: text.nullish().describe("A profile or @login. Here null means no review."),
  skills: optional(names).describe("Names of skills that the author must use."),
  workspace: optional(choice(["worktree", "scratch"])).describe(
    "worktree, the default, or scratch for an empty folder.",
  ),
  workspace_path: optional(text).describe("The absolute path of a git repository on the server."),
  base: optional(nonBlank).describe("The branch to start from and merge into."),
  parents: optional(z.array(cardId, mustBe("a list of card IDs"))).describe("Cards that must be done first."),
  priority: optional(integer).describe("Higher starts first."),
  paused: optional(flag).describe("No agent starts until it is resumed."),
  plan: optional(flag).describe("The planner first splits the task into steps."),
  ask: optional(flag).describe("The title and body are a question, which an agent answers."),
  idempotency_key: optional(nonBlank).describe("A second call with the same key returns the first call's card."),
});

const IF_SEQ = optional(integer.min(0, mustBe("0 or more")));

export type CardAnswer = CardView & { stuck: StuckView[] };
export type CommandAnswer = CardAnswer & { outcome: Outcome };

/** The queue is the operator's. */
export const cardAnswer = (context: Context, viewer: Viewer, id: number): CardAnswer => ({
  ...new Board(context, viewer).getCard(id),
  stuck: isOperator(viewer) ? stuckOnCard(context, id) : [],
});

async function adopt(services: Services, viewer: Viewer, id: number, url: string, key?: string): Promise<Outcome> {
  const by = withKey(services.context, viewer.actor, key, { id, name: "adopt", url });
  const { result, message } = (await askOnce(services.context, by, () => services.adopt(by, id, url))).answer;
  return { result, message };
}

export function cardRoutes(services: Services): OpenAPIHono {
  const { context } = services;
  const cards = newRoutes();

  cards.openapi(
    {
      method: "post",
      path: "/",
      operationId: "createCard",
      summary: "Make a card",
      request: { body: jsonBody(NEW_CARD) },
      responses: created(Card),
    },
    async ({ req, json, var: { viewer } }) => {
      const { repo, workspace_path, idempotency_key, ...task } = req.valid("json");
      if (repo) requireWriteIn(context, viewer, repo);
      const { id } = new Board(context, viewer).createTask({
        ...task,
        repo: repo && (await services.resolveRepo(repo, task.base)),
        workspacePath: workspace_path,
        idempotencyKey: idempotency_key,
      });
      return json(cardAnswer(context, viewer, id), 201);
    },
  );
  cards.openapi(
    {
      method: "get",
      path: "/",
      operationId: "listCards",
      summary: "List cards",
      request: { query: fields({ lane: parameter(lane), repo: parameter(text), after: parameter(cardId) }) },
      responses: ok(CardPage),
    },
    ({ req, json, var: { viewer } }) => json(new Board(context, viewer).listCards(req.valid("query"))),
  );
  cards.openapi(
    {
      method: "get",
      path: "/{id}",
      operationId: "getCard",
      summary: "Read a card and its history",
      request: { params: CARD_PATH },
      responses: ok(Card),
    },
    ({ req, json, var: { viewer } }) => json(cardAnswer(context, viewer, req.valid("param").id)),
  );
  for (const name of commandsBy("operator")) {
    cards.openapi(
      {
        method: "post",
        path: `/{id}/${name}`,
        operationId: `${name}Card`,
        summary: specOf(name).help,
        request: { params: CARD_PATH, body: jsonBody(fields({ ...shapeOf(name, "all"), if_seq: IF_SEQ, ...KEY })) },
        responses: okAs("application/json", name === "route" ? Routed : CommandResult),
      },
      async ({ req, var: { viewer } }) => {
        const { id } = req.valid("param");
        const { if_seq: seq, idempotency_key: key, ...given } = req.valid("json");
        const command = { ...given, name, seen: seq === undefined ? undefined : { seq } } as Command<CommandName>;
        // Only this one needs GitHub to be asked first.
        const outcome =
          command.name === "adopt"
            ? await adopt(services, viewer, id, command.url, key)
            : new Board(context, viewer).apply(id, command, undefined, key);
        return Response.json(
          name === "route"
            ? routeAnswer(outcome)
            : ({ ...cardAnswer(context, viewer, id), outcome } satisfies CommandAnswer),
        );
      },
    );
  }
  return cards;
}
