/** The page's buttons, from the core's table of commands. The server says which of them would work. */

import type { CommandAnswer } from "../../api/cards.js";
import type { BoardFacts } from "../../api/sign-in.js";
import type { RouteAnswer } from "../../core/board.js";
import type { CommandName } from "../../core/commands/table.js";
import { specOf } from "../../core/commands/table.js";
import { ROLE_NAMES, ROLES } from "../../core/roles.js";
import { capitalized, cardName } from "../../core/text.js";
import type { Tile } from "../../core/views/overview.js";
import type { Column } from "../../core/views/overview-store.js";
import { post } from "../lib/api.js";
import { notice } from "../lib/live.js";
import type { Field, Values } from "../parts/form.js";

export interface Action {
  name: CommandName;
  label: string;
  effect: string;
  /** The column onto which a drop means this. */
  drop?: Column;
  /** Whether it opens a dialog, and does not act at once. */
  asks: boolean;
  /** The fields that the server knows already. */
  known: Record<string, unknown>;
}

function actionFor(card: Tile, name: CommandName): Action[] {
  const { button, help, fields } = specOf(name);
  // With no author at work, a route does all that a steer would.
  const addsNothing = (name === "block" && card.lane === "blocked") || (name === "steer" && card.lane !== "running");
  if (!button || addsNothing) return [];
  const known = card.remedies.find((offer) => offer.name === name) ?? {};
  const action = { name, ...button, effect: help, known, asks: button.confirm ?? Object.keys(fields).length > 0 };
  if (name !== "route" || card.parked || card.hold?.reason === "awaiting_allow") return [action];
  // In review, feedback is a bounce.
  if (card.lane === "review") return [];
  return [{ ...action, label: "Add feedback", effect: "Its author gets this with the next run.", drop: undefined }];
}

export const offeredFor = (card: Tile): Action[] => card.offered.flatMap((name) => actionFor(card, name));

export const dropAction = (card: Tile, column: Column): Action | undefined =>
  offeredFor(card).find(({ drop }) => drop === column);

/** The actions that would get the card moving. */
export const remediesFor = (card: Tile): Action[] => card.remedies.flatMap(({ name }) => actionFor(card, name));

/** The command line's options are left out, but for a choice. */
export function fieldsOf({ name: command, known }: Action, card: Tile, { profiles }: BoardFacts): Field[] {
  const shown = Object.entries(specOf(command).fields).filter(
    ([, { optional, type }]) => optional !== true || type === "role",
  );
  return shown.map(([name, { type, label, hint }]) => {
    const initial = known[name] === undefined ? undefined : String(known[name]);
    const field = { name, label, initial, required: true, long: type === "text", half: shown.length > 1 };
    if (type !== "role") return { ...field, hint, suggestions: name === "profile" ? profiles : undefined };
    const waitedFor = ROLE_NAMES.find((role) => ROLES[role].waitsIn === card.lane) ?? "author";
    return { ...field, initial: initial ?? waitedFor, choices: ROLE_NAMES.map((role) => [role, capitalized(role)]) };
  });
}

/** `card` is as it was shown when the button was pressed, so that the server can refuse if that is out of date. */
export async function perform({ name }: Action, card: Tile, values: Values = {}): Promise<void> {
  const answer = await post<CommandAnswer | RouteAnswer>(`/cards/${card.id}/${name}`, { ...values, if_seq: card.seq });
  const was = `${cardName(card)} was ${specOf(name).done}.`;
  if ("outcome" in answer) return notice.set({ text: answer.outcome.result === "done" ? was : answer.outcome.message });
  if (!answer.routed && !answer.queued) {
    throw new Error(`Nothing was sent: ${cardName(card)} is finished, or already has this feedback.`);
  }
  notice.set({ text: answer.routed ? was : `${cardName(card)} has your feedback.` });
}
