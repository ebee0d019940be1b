/** Turns the `/kanban` lines of a writer's post into commands. */

import { apply } from "../door/apply.js";
import { type Actor, type Card, cardName } from "../model/card.js";
import type { Conversation, Post } from "../model/facts.js";
import { isFinished, takesFeedback } from "../model/lanes.js";
import type { Context } from "../ports/context.js";
import type { Command, Outcome, Seen } from "../rules/commands/command.js";
import { COMMENT_WORDS, type CommentWord, commandTable, usageOf } from "../rules/commands/comment-words.js";
import { whyNoFeedback } from "../rules/commands/conditions.js";
import { type CommandLine, readStartOptions, type StartOptions } from "../rules/commands/parser.js";
import { proposeLesson } from "../rules/repos/lessons.js";
import { code } from "../text/markdown.js";
import { BoardError, refusal } from "../tools/errors.js";

/** `card` asks for that card's state to be told after the text. A command that needs no words gives null. */
export type CommandAnswer = { text: string; refused?: boolean; card?: number } | null;

/** Who gave a command, and where. */
export interface CommandScene {
  by: Actor;
  seen: Extract<Seen, { at: number }>;
  where: Conversation;
  post: Post;
  on: "issue" | "pull request";
  card(): Card | undefined;
  /** The other repositories that a plan names, and that its giver can write to. */
  writable?: string[];
  /** Makes a card of the issue or the pull request, as the word `name` asks. */
  open(name: string, options: StartOptions): Outcome & { card: number };
}

function fitsUsage(name: string, { takes }: CommentWord, argument: string): boolean {
  // "/kanban cancel the rename" must not give up the whole card.
  if (takes === "nothing") return argument === "" || name !== "cancel";
  if (takes === "flag") return true;
  if (takes === "options") return readStartOptions(argument) !== null;
  if (argument === "") return takes === "optional word";
  return takes === "text" || !/\s/.test(argument);
}

const didNothing = (name: string, why: string): string => `${code(`/kanban ${name}`)} did nothing. ${why}`;

function perform(context: Context, scene: CommandScene, name: string, word: CommentWord, typed: string): CommandAnswer {
  const { on, takes, command, field } = word;
  if (name === "help") return { text: commandTable() };
  if (!fitsUsage(name, word, typed)) throw refusal(`It is written ${code(usageOf(name))}.`);
  if (name === "remember") {
    const { key, version, posting } = scene.post;
    proposeLesson(context, scene.where.repoId, typed, posting, `${key}@${version}`);
    return null;
  }
  const argument = takes === "text" ? typed : typed.replace(/^[`@]|`?\.?$/g, "");
  // Only the bare word, since "retry fresh install" must throw nothing away.
  const isFlagged = takes === "flag" && argument.replace(/^-+/, "").toLowerCase() === field;
  const isUnread = typed !== "" && (takes === "nothing" || (takes === "flag" && !isFlagged));
  const unread = isUnread ? " The words after the command were not passed on." : "";
  const answer = ({ result, message }: Outcome, card: number): CommandAnswer =>
    result === "unchanged"
      ? { text: didNothing(name, message), refused: true, card }
      : { text: message + unread, card };

  if (on !== "card") {
    if (on !== scene.on) throw refusal(`It works only on ${on === "issue" ? "an issue" : "a pull request"}.`);
    const opened = scene.open(name, (takes === "options" && readStartOptions(typed)) || {});
    return answer(opened, opened.card);
  }
  const card = scene.card();
  const opener = code(usageOf(scene.on === "issue" ? "start" : "adopt"));
  if (!card) throw refusal(`This ${scene.on} has no card. ${opener} makes one.`);
  if (name === "revise" && isFinished(card))
    throw refusal(`${cardName(card)} is ${card.lane}. Move it to another lane first.`);
  if (name === "revise" && !takesFeedback(card)) throw refusal(whyNoFeedback(card));
  if (!command) return name === "status" ? { text: unread.trim(), card: card.id } : null;

  // Stopping an agent must always work, whatever has happened since.
  const seen = name === "cancel" ? undefined : scene.seen;
  const fields = field && { [field]: takes === "flag" ? isFlagged : argument };
  const outcome = apply(context, scene.by, card.id, {
    name: command,
    seen,
    saidAt: scene.seen.at,
    inLedger: true,
    posting: scene.post.posting,
    writable: scene.writable,
    ...fields,
  } as Command);
  if (isFlagged && outcome.result === "done") return { text: "Starting over.", card: card.id };
  if (name === "cancel" && outcome.result === "done") return { text: "Cancelled.", card: card.id };
  return command === "comment" ? null : answer(outcome, card.id);
}

/** A refusal changes nothing, and is the answer. */
export function runCommand(context: Context, scene: CommandScene, line: CommandLine): CommandAnswer {
  if (line.name === null) return { text: line.hint, refused: true };
  const { name, argument } = line;
  try {
    const word = COMMENT_WORDS.get(name);
    return word ? context.store.transaction(() => perform(context, scene, name, word, argument)) : null;
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    return { text: didNothing(name, error.message), refused: true };
  }
}

/** Commands that were meant for how things stood before a card was made must not act on that card. */
export const missedCommands = (lines: CommandLine[]): CommandAnswer[] =>
  lines.flatMap(({ name }) =>
    // A note is kept as context all the same.
    name === null || name === "note"
      ? []
      : { text: didNothing(name, "It was read only after a later request, so repeat it if it still applies.") },
  );
