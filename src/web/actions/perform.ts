/** Gives a card's commands, and tells what came of them. */

import type { CardPageAnswer } from "../../api/board.js";
import type { CommandAnswer } from "../../api/cards.js";
import type { RouteAnswer } from "../../core/board/board.js";
import { cardName } from "../../core/model/card.js";
import { specOf } from "../../core/rules/commands/table.js";
import { abridge } from "../../core/text/plain.js";
import type { Tile } from "../../core/views/overview.js";
import { call, KeySpent, Problem, post } from "../lib/api.js";
import { Cell } from "../lib/cell.js";
import { type Notice, tell } from "../lib/notices.js";
import { type Action, isRemedy, plainAction } from "./table.js";

const LONGEST_NOTICE = 200;

/** Each is set to a card as it was acted on: once the viewer's action has left it needing them no more, and once that is taken back. */
export const handled = new Cell({ id: 0, seq: 0 });
export const undone = new Cell({ id: 0, seq: 0 });

/** The next card comes under the pointer and the keys at once, and the second of two quick presses is not meant for it. */
const DOUBLE_PRESS_MS = 500;
let last = { id: 0, at: 0 };
handled.listen(({ id }) => (last = { id, at: Date.now() }));

export const isSecondPress = ({ id }: Tile): boolean => id !== last.id && Date.now() - last.at < DOUBLE_PRESS_MS;

/** For each command and card, the card as it was when that command was last refused. */
export const refusedOn = new Cell(new Map<string, Tile>());

const subjectOf = ({ name }: Action, { id }: Tile): string => `${name} ${id}`;

/** A refusal says what is new, so the next try is made knowing that. */
export function asTold(action: Action, shown: Tile): Tile {
  const told = refusedOn.value.get(subjectOf(action, shown));
  return told && told.seq > shown.seq ? told : shown;
}

type Answer = CommandAnswer | RouteAnswer;

/** The server refuses if `card` is out of date. A refusal is thrown once the card has been read again. */
export async function give(action: Action, card: Tile, key: string, fields: object): Promise<Answer> {
  try {
    const body = { ...fields, if_seq: card.seq, idempotency_key: key };
    const answer = await post<Answer>(`/cards/${card.id}/${action.name}`, body);
    if ("outcome" in answer || answer.routed || answer.queued) return answer;
    throw new KeySpent(`Nothing new was sent: ${cardName(card)} is finished, or already has this feedback.`);
  } catch (error) {
    // A spent key tells nothing of what is new on the card.
    if (error instanceof KeySpent || !(error instanceof Problem && error.status === 409)) throw error;
    const now = await call<CardPageAnswer>("GET", `/api/v1/board/cards/${card.id}`).catch(() => card);
    refusedOn.set(new Map(refusedOn.value).set(subjectOf(action, card), now));
    throw error;
  }
}

function isHandled(before: Tile, answer: Answer): boolean {
  if (!("outcome" in answer)) return answer.routed;
  return answer.turn.who !== "maintainer" && (before.turn.who === "maintainer" || answer.lane !== before.lane);
}

/** `shown` is the card as it was when the button was pressed. */
export async function send(
  action: Action,
  shown: Tile,
  key: string,
  values?: Record<string, unknown>,
): Promise<Answer> {
  const card = asTold(action, shown);
  const { name, ...known } = { ...action.known, name: action.name };
  const answer = await give(action, card, key, values ?? known);
  if (name === "undo") undone.set(card);
  else if (isHandled(card, answer)) handled.set(card);
  return answer;
}

function noticeOf({ name }: Action, before: Tile, answer: Answer): Notice {
  if (!("outcome" in answer))
    return { text: `${cardName(before)} ${answer.routed ? "goes back to its author" : "has your feedback"}.` };
  const { outcome, hold, turn, seq } = answer;
  const said = outcome.result === "done" ? `${cardName(answer)} was ${specOf(name).done}.` : outcome.message;
  if (name === "complete" && outcome.result === "done")
    return { text: said, undo: (key) => perform(plainAction("undo"), { ...before, seq }, key) };
  const isStillHeld = isRemedy(before, name) && hold !== null && turn.who === "maintainer";
  return { text: isStillHeld ? `${said} It is still held: ${abridge(hold.detail, LONGEST_NOTICE)}` : said };
}

export async function perform(
  action: Action,
  card: Tile,
  key: string,
  values?: Record<string, unknown>,
): Promise<void> {
  tell(noticeOf(action, card, await send(action, card, key, values)));
}
