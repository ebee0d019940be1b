/** What each comment command does to the board. */

import { assignCard, commentOnCard } from "../cards.js";
import type { Context } from "../context.js";
import { editCard } from "../edit.js";
import { BoardError, refusal } from "../errors.js";
import { requireUnfinished } from "../lanes.js";
import type { Card } from "../model.js";
import { COMMANDED } from "../pulls/calls.js";
import { allowWork } from "../pulls/gate.js";
import { blockCard, finishCard, moveCard, setPaused, unblockCard } from "../stops.js";
import { cardName } from "../text.js";
import { type Command, readStartOptions } from "../words/command-parser.js";
import { code } from "../words/markdown.js";
import { COMMANDS, type CommandName, commandTable, usageOf } from "./command-table.js";
import { acceptCard } from "./route.js";

/** Who gave a command, and where. */
export interface CommandScene {
  by: string;
  /** By GitHub's clock, to the second. */
  saidAt: number;
  on: "issue" | "pull request";
  card(): Card | undefined;
  /** Makes a card of the issue, or adopts the pull request. Returns the card's id. */
  open(options: { author?: string; base?: string }): number;
}

/** `card` asks for that card's state to be told after the text. A command that needs no words gives null. */
export type CommandAnswer = { text: string; refused?: boolean; card?: number } | null;

type Effect = (context: Context, card: Card, argument: string, by: string, saidAt: number) => void;

function retry(context: Context, card: Card): void {
  if (card.lane === "acceptance" && card.reviewer !== null) moveCard(context, card, "review");
  else if (card.liveRunId !== null) throw refusal(`${cardName(card)} has a run under way.`);
  else unblockCard(context, card);
}

const EFFECTS: Record<Exclude<CommandName, "help" | "start" | "adopt">, [Effect, said: string | null]> = {
  status: [() => {}, ""],
  // Its text enters the ledger with the rest of the comment.
  revise: [(_context, card) => requireUnfinished(card), null],
  note: [commentOnCard, null],
  retry: [retry, "Trying again."],
  accept: [(context, card, _argument, by) => acceptCard(context, card, by), "Accepted."],
  allow: [allowWork, "Allowed."],
  assign: [(context, card, profile) => assignCard(context, card, profile, "author"), "Assigned."],
  block: [(context, card, reason) => blockCard(context, card, { reason, kind: COMMANDED }), "Blocked."],
  unblock: [unblockCard, "Unblocked."],
  pause: [(context, card) => setPaused(context, card, true), "Paused."],
  resume: [(context, card) => setPaused(context, card, false), "Resumed."],
  cancel: [(context, card, _argument, by) => finishCard(context, card, "archived", `cancelled by ${by}`), "Cancelled."],
};

function fitsUsage(name: CommandName, argument: string): boolean {
  const { takes } = COMMANDS[name];
  // "/kanban cancel the rename" must not give up the whole card.
  if (takes === "nothing") return argument === "" || name !== "cancel";
  if (takes === "options") return readStartOptions(argument) !== null;
  if (argument === "") return takes === "optional word";
  return takes === "text" || !/\s/.test(argument);
}

function perform(context: Context, scene: CommandScene, name: CommandName, typed: string): CommandAnswer {
  const { on, takes } = COMMANDS[name];
  if (name === "help") return { text: commandTable() };
  if (!fitsUsage(name, typed)) throw refusal(`It is written ${code(usageOf(name))}.`);
  const argument = takes === "text" ? typed : typed.replace(/^[`@]|`?\.?$/g, "");
  const unread = takes === "nothing" && typed !== "" ? " The words after the command were not passed on." : "";
  if (name === "start" || name === "adopt") {
    if (on !== scene.on) throw refusal(`It works only on ${on === "issue" ? "an issue" : "a pull request"}.`);
    const card = scene.open((name === "start" && readStartOptions(typed)) || {});
    return { text: `${name === "start" ? "Started." : "Adopted."}${unread}`, card };
  }
  const id = scene.card()?.id;
  const opener = code(usageOf(scene.on === "issue" ? "start" : "adopt"));
  if (id === undefined) throw refusal(`This ${scene.on} has no card. ${opener} makes one.`);
  const [effect, said] = EFFECTS[name];
  editCard(context, id, (card) => effect(context, card, argument, scene.by, scene.saidAt));
  return said === null ? null : { text: `${said}${unread}`, card: id };
}

/** A refusal changes nothing, and is the answer. */
export function runCommand(context: Context, scene: CommandScene, command: Command): CommandAnswer {
  if (command.name === null) return { text: command.hint, refused: true };
  const { name, argument } = command;
  try {
    return context.store.transaction(() => perform(context, scene, name, argument));
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    return { text: `${code(`/kanban ${name}`)} did nothing. ${error.message}`, refused: true };
  }
}
