import type { z } from "zod";
import { cardId, choice, fields, lane, nonBlank, optional, text, time } from "./fields.js";
import type { Services } from "./services.js";

/** One `POST /cards/ID/NAME`. */
interface CardAction<Body = unknown> {
  name: string;
  summary: string;
  body: z.ZodType<Body>;
  /** The answer is the card, unless this says that it is what `call` returns. */
  answers?: "result";
  call(services: Services, id: number, body: Body): unknown;
}

const action = <Body>(declared: CardAction<Body>): CardAction => declared;

const nothing = fields({});

export const CARD_ACTIONS: readonly CardAction[] = [
  action({
    name: "route",
    summary: "Return a parked card to its author with feedback, or queue the feedback for its next run",
    body: fields({ feedback: text, author: optional(text) }),
    answers: "result",
    call: ({ board }, id, body) => board.routeFeedback(id, body),
  }),
  action({
    name: "comment",
    summary: "Add a comment to the card",
    body: fields({ body: text }),
    call: ({ board }, id, { body }) => board.addComment(id, body),
  }),
  action({
    name: "block",
    summary: "Stop the card until a person frees it",
    body: fields({ reason: text, kind: optional(text) }),
    call: ({ board }, id, body) => board.blockTask(id, body),
  }),
  action({
    name: "unblock",
    summary: "Let a stopped or held card go on",
    body: nothing,
    call: ({ board }, id) => board.unblockTask(id),
  }),
  action({
    name: "schedule",
    summary: "Park the card until a time",
    body: fields({ until: time }),
    call: ({ board }, id, { until }) => board.scheduleTask(id, until),
  }),
  action({
    name: "bounce",
    summary: "Return a card in review to its author",
    body: fields({ feedback: text }),
    call: ({ board }, id, body) => board.autoRouteReviewBounce(id, body),
  }),
  action({
    name: "accept",
    summary: "Pass the review of a card",
    body: nothing,
    call: ({ board }, id) => board.acceptTask(id),
  }),
  action({
    name: "allow",
    summary: "Let the work on a non-writer's issue be pushed, and so reach CI",
    body: fields({ commit: optional(text) }),
    call: ({ board }, id, { commit }) => board.allowWork(id, commit),
  }),
  action({
    name: "complete",
    summary: "Mark the card done",
    body: nothing,
    call: ({ board }, id) => board.completeTask(id),
  }),
  action({
    name: "move",
    summary: "Put the card in a lane, lifting no guard",
    body: fields({ lane }),
    call: ({ board }, id, body) => board.moveCard(id, body.lane),
  }),
  action({
    name: "assign",
    summary: "Change the card's author or reviewer",
    body: fields({ profile: text, role: optional(choice(["author", "reviewer"])) }),
    call: ({ board }, id, { profile, role }) => board.assignTask(id, profile, role),
  }),
  action({
    name: "adopt",
    summary: "Make an open pull request the card's own",
    body: fields({ url: nonBlank }),
    call: (services, id, { url }) => services.adopt(id, url),
  }),
  action({
    name: "link",
    summary: "Make the card wait for a parent",
    body: fields({ parent: cardId }),
    call: ({ board }, id, { parent }) => board.linkParent(id, parent),
  }),
  action({
    name: "unlink",
    summary: "Stop the card waiting for a parent",
    body: fields({ parent: cardId }),
    call: ({ board }, id, { parent }) => board.unlinkParent(id, parent),
  }),
  action({
    name: "archive",
    summary: "Give the card up",
    body: nothing,
    call: ({ board }, id) => board.archiveTask(id),
  }),
  action({
    name: "pause",
    summary: "Start no agent on the card",
    body: nothing,
    call: ({ board }, id) => board.pauseTask(id),
  }),
  action({
    name: "resume",
    summary: "End a pause",
    body: nothing,
    call: ({ board }, id) => board.resumeTask(id),
  }),
];
