/** Each family of commands remembers when it was last said, even if that changed nothing. */

import type { Card } from "../../model/card.js";
import {
  compare,
  covers,
  isSamePost,
  type LastWord,
  type Matter,
  supersedes,
  type Word,
} from "../../model/timeline.js";
import type { Context, WriteContext } from "../../ports/context.js";
import type { Offer } from "../commands/command.js";
import { specOf } from "../commands/table.js";
import { nowOnGitHub, whenSaid } from "./moments.js";

const CLOCK_SLACK_MS = 60_000;

/** A word from the future was dated by a clock that was wrong, and must not silence all others. */
export function lastWords(context: Context, cardId: number): LastWord[] {
  const latest = nowOnGitHub(context).at + CLOCK_SLACK_MS;
  return context.store.words.of(cardId).filter(({ said }) => said.at <= latest);
}

export const lastWordOn = (context: Context, card: Card, matter: Matter): LastWord | undefined =>
  lastWords(context, card.id).find((word) => word.matter === matter);

/** Whether a later word has made that one idle. What is given on the board just now is always the last. */
export function isSuperseded(context: Context, card: Card, word: Omit<Word, "said">): boolean {
  const { said } = context;
  return said !== undefined && lastWords(context, card.id).some((last) => supersedes(last, { ...word, said }));
}

export function noteWord(context: WriteContext, card: Card, word: Omit<LastWord, "said" | "cardId">): void {
  if (isSuperseded(context, card, word)) return;
  const [last, said] = [lastWordOn(context, card, word.matter), whenSaid(context)];
  // Where nothing tells which of two stops came last, no post's id may pass for that of both.
  const isTie = last?.stops && word.stops && compare(last.said, said) === 0 && !isSamePost(last.said, said);
  context.store.words.put({ ...word, cardId: card.id, said: isTie ? { at: said.at } : said });
}

/** Which matter a command has a say in, if any. */
export function wordIn(command: Offer): Omit<Word, "said"> | undefined {
  if (command.name === "assign") return { matter: command.role ?? "author", stops: false };
  if (command.name === "edit")
    return (command.title ?? command.body) === undefined ? undefined : { matter: "task", stops: false };
  return specOf(command.name).word;
}

/** Whether the command sets what outlasts a finish, such as a pause, and was said before the card was finished. */
export function cameInTime(context: Context, card: Card, command: Offer): boolean {
  const { said, store } = context;
  const matter = wordIn(command)?.matter;
  const outlasts = matter === "pause" || matter === "author";
  return outlasts && said !== undefined && store.tenures.of(card.id).some((tenure) => covers(tenure, said));
}
