/** The operator's commands on a card, from the core's table. */

import { Option } from "commander";
import type { CommandAnswer } from "../../api/cards.js";
import type { RouteAnswer } from "../../core/board/board.js";
import { cardName } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { type CommandName, specOf } from "../../core/rules/commands/table.js";
import type { CardView } from "../../core/views/cards.js";
import { cardPath, commaSeparated, timeFrom, wholeNumber } from "../arguments.js";
import type { Client } from "../client.js";
import { type Command, command, type Output } from "../command.js";
import { standing } from "../describe.js";

function routed({ routed, queued }: RouteAnswer, card: CardView): string {
  const name = cardName(card);
  if (routed) return `Routed: ${name} goes back to ${card.author} with the feedback.`;
  if (queued) return `Queued: ${name} keeps the feedback for its author's next run.`;
  return `Neither routed nor queued: ${name} ${isFinished(card) ? "is finished" : "already has this feedback"}.`;
}

export async function give(api: Client, id: string, name: CommandName, body: object): Promise<Output> {
  const answer = await api.post<CommandAnswer | RouteAnswer>(`${cardPath(id)}/${name}`, body);
  async function text(): Promise<string> {
    if ("routed" in answer) {
      const card = await api.get<CardView>(cardPath(id));
      return `${routed(answer, card)}\n${standing(card)}`;
    }
    const { result, message } = answer.outcome;
    // Where the card stands says all but this, which commits the operator's money.
    const spends = name === "unblock" && message !== "Unblocked.";
    return result === "done" && !spends
      ? standing(answer)
      : `${result === "unchanged" ? "Nothing changed: " : ""}${message}\n${standing(answer)}`;
  }
  return { json: answer, text };
}

export const keyOption = (): Option =>
  new Option("--idempotency-key <key>", "A second call with the same key does nothing more.");

function action(name: CommandName): Command {
  const { help, fields, examples = [""], needsFreshView, endsStop, comment } = specOf(name);
  const positional = Object.entries(fields).filter(([, { optional }]) => optional !== true);
  const usage = positional.map(([field, { noun = field, optional }]) => (optional ? `[${noun}]` : `<${noun}>`));
  const options = Object.entries(fields)
    .filter(([, { optional, type }]) => optional === true && type !== "list")
    .map(([field, { type, label, hint }]) => {
      if (type === "names")
        return new Option(`--${field} <names>`, `Names with commas. ${hint}`).argParser(commaSeparated);
      const option = new Option(type === "flag" ? `--${field}` : `--${field} <${field}>`, hint ?? label);
      return type === "number" ? option.argParser(wholeNumber) : option;
    });
  const news = `${needsFreshView ? "a commit, feedback, " : ""}a question or a block`;
  const ifSeq = new Option("--if-seq <seq>", `Refuse if the card has got ${news} since this event.`);
  return command<{ ifSeq?: number; idempotencyKey?: string }>({
    usage: [name, "<id>", ...usage].join(" "),
    // The command's word in a comment on GitHub.
    alias: comment?.word,
    summary: help,
    examples: examples.map((rest) => `${name} K12 ${rest}`.trim()),
    options: [...options, ...(needsFreshView || endsStop ? [ifSeq.argParser(wholeNumber)] : []), keyOption()],
    async run({ api }, { ifSeq: if_seq, idempotencyKey: idempotency_key, ...given }, id, ...words) {
      const values = positional.map(([field, { type }], at) => [
        field,
        type === "time" ? timeFrom(words[at] ?? "") : words[at],
      ]);
      return give(api, id, name, { ...given, ...Object.fromEntries(values), if_seq, idempotency_key });
    },
  });
}

/** `pause` and `resume` take a repository or the board too, and `adopt` needs no card, so they have their own files. */
export const actions = (...names: CommandName[]): Command[] => names.map(action);
