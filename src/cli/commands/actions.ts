import { Option } from "commander";
import type { CardView } from "../../core/views/cards.js";
import { cardPath, timeFrom } from "../arguments.js";
import { type Command, command } from "../command.js";
import { standing } from "../describe.js";

interface Action extends Pick<Command, "usage" | "summary" | "examples" | "options"> {
  /** The request's body, from the argument after the ID. Options join it under their own names. */
  body?(argument: string): object | Promise<object>;
}

/** A command that posts to the card action of its own name. */
function action({ body, ...declared }: Action): Command {
  const [name] = declared.usage.split(" ");
  return command({
    ...declared,
    async run({ api }, options, id, argument) {
      const card = await api.post<CardView>(`${cardPath(id)}/${name}`, { ...options, ...(await body?.(argument)) });
      return { json: card, text: () => standing(card) };
    },
  });
}

export const ACTIONS: readonly Command[] = [
  action({
    usage: "comment <id> <text>",
    summary: "Add a comment to a card",
    examples: ['comment K12 "The design is in docs/greeting.md."'],
    body: (body) => ({ body }),
  }),
  action({
    usage: "block <id> <reason>",
    summary: "Stop a card until a person frees it",
    examples: ['block K12 "Which language?" --kind needs_input'],
    options: [new Option("--kind <kind>", "a second block of one kind sends the card to triage")],
    body: (reason) => ({ reason }),
  }),
  action({ usage: "unblock <id>", summary: "Let a stopped or held card go on", examples: ["unblock K12"] }),
  action({
    usage: "schedule <id> <when>",
    summary: "Park a card until an ISO time, or for a duration",
    examples: ["schedule K12 2h30m", "schedule K12 2030-01-31T09:00:00+02:00"],
    body: async (when) => ({ until: await timeFrom(when) }),
  }),
  action({
    usage: "bounce <id> <feedback>",
    summary: "Return a card in review to its author",
    examples: ['bounce K12 "The empty name has no test."'],
    body: (feedback) => ({ feedback }),
  }),
  action({ usage: "accept <id>", summary: "Pass the review of a card", examples: ["accept K12"] }),
  action({
    usage: "allow <id> [commit]",
    summary: "Let the work on a non-writer's issue be pushed",
    examples: ["allow K12 3f2a9c1", "allow K12 always"],
    body: (commit) => ({ commit }),
  }),
  action({ usage: "complete <id>", summary: "Mark a card done", examples: ["complete K12"] }),
  action({
    usage: "move <id> <lane>",
    summary: "Put a card in a lane, lifting no guard",
    examples: ["move K12 triage"],
    body: (lane) => ({ lane }),
  }),
  action({
    usage: "assign <id> <profile>",
    summary: "Change a card's author or reviewer",
    examples: ["assign K12 writer", "assign K12 @maintainer --role reviewer"],
    options: [new Option("--role <role>", "author (the default) or reviewer")],
    body: (profile) => ({ profile }),
  }),
  action({
    usage: "adopt <id> <url>",
    summary: "Make an open pull request a card's own",
    examples: ["adopt K12 https://github.com/acme/widgets/pull/7"],
    body: (url) => ({ url }),
  }),
  action({
    usage: "link <id> <parent>",
    summary: "Make a card wait for a parent",
    examples: ["link K12 K11"],
    body: (parent) => ({ parent }),
  }),
  action({
    usage: "unlink <id> <parent>",
    summary: "Stop a card waiting for a parent",
    examples: ["unlink K12 K11"],
    body: (parent) => ({ parent }),
  }),
  action({ usage: "archive <id>", summary: "Give a card up", examples: ["archive K12"] }),
];
