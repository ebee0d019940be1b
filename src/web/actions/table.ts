/** The page's buttons, from the core's table of commands. The server says which of them would work. */

import type { SessionFacts } from "../../api/sign-in.js";
import { ROLE_NAMES, ROLES } from "../../core/model/roles.js";
import type { Column } from "../../core/ports/overview-store.js";
import { type CommandName, specOf } from "../../core/rules/commands/table.js";
import { capitalized } from "../../core/text/plain.js";
import { awaitsAllow } from "../../core/views/narrate.js";
import type { Tile } from "../../core/views/overview.js";
import { isQuestion } from "../lib/words.js";
import type { Field } from "../parts/form.js";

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
  /** What its form asks, if not what the table says. */
  prompt?: string;
}

export function plainAction(name: CommandName): Action {
  const { button, help, fields } = specOf(name);
  return {
    name,
    label: name,
    ...button,
    effect: help,
    known: {},
    asks: button?.confirm ?? Object.keys(fields).length > 0,
  };
}

export const isRemedy = ({ remedies }: Tile, name: CommandName): boolean =>
  remedies.some((offer) => offer.name === name);

/** Whether the card is drawn as a row of the list, and not as a tile or a page. */
export const isRow = ({ known }: Tile): boolean => known !== undefined;

/** A route is an answer, a way back to the author, or only more feedback, by where the card is. */
function routeAction(card: Tile, action: Action): Action[] {
  if (isQuestion(card))
    return [{ ...action, label: "Answer", effect: "The agent goes on with your answer.", prompt: "Your answer" }];
  if (awaitsAllow(card) || (card.parked && card.hold?.reason !== "parent_archived")) return [action];
  // In review, feedback is a bounce.
  if (card.lane === "review") return [];
  return [{ ...action, label: "Add feedback", effect: "Its author gets this with the next run.", drop: undefined }];
}

function addsNothing(card: Tile, name: CommandName): boolean {
  // With no author at work a route does all that a steer would, and with no answer a run would only ask again.
  if (name === "steer") return card.lane !== "running";
  return name === "unblock" ? isQuestion(card) : name === "block" && card.lane === "blocked";
}

function actionFor(card: Tile, name: CommandName): Action[] {
  if (!specOf(name).button || addsNothing(card, name)) return [];
  const known: Record<string, unknown> = card.remedies.find((offer) => offer.name === name) ?? {};
  const action = { ...plainAction(name), known };
  // Where nothing else is left to do, it goes without a question, since it can be undone.
  if (name === "complete") return [{ ...action, asks: !isRemedy(card, name) }];
  // A row does not show the steps, and accepting them cannot be undone.
  if (name === "accept") return [{ ...action, asks: card.kind === "plan" && isRow(card) }];
  if (name === "route") return routeAction(card, action);
  if (name !== "unlink") return [action];
  // Any other parent has its own button, on the card's page.
  const isTheWayOut = card.turn.who === "maintainer" && known.parent !== undefined;
  return isTheWayOut ? [{ ...action, label: `Stop waiting for K${known.parent}`, asks: false }] : [];
}

export const offeredFor = (card: Tile): Action[] => card.offered.flatMap((name) => actionFor(card, name));

export const dropAction = (card: Tile, column: Column): Action | undefined =>
  offeredFor(card).find(({ drop }) => drop === column);

const WITHOUT_SKILL = {
  label: "Take the skill off",
  effect: "It goes on without the skill that is missing.",
  asks: false,
};

/** The actions that would get the card moving. */
export const remediesFor = (card: Tile): Action[] =>
  card.remedies.flatMap(({ name }) =>
    // An edit is offered with its fields known, and only for a skill that does not exist.
    actionFor(card, name).map((action) => (name === "edit" ? { ...action, ...WITHOUT_SKILL } : action)),
  );

/** The command line's options are left out, but for a choice. */
export function fieldsOf({ name: command, known, prompt }: Action, card: Tile, { profiles }: SessionFacts): Field[] {
  const shown = Object.entries(specOf(command).fields).filter(
    ([, { optional, type }]) => optional !== true || type === "role",
  );
  return shown.map(([name, { type, label, hint }]) => {
    const initial = known[name] === undefined ? undefined : String(known[name]);
    const field = {
      name,
      label: prompt ?? label,
      initial,
      required: true,
      long: type === "text",
      half: shown.length > 1,
    };
    if (type !== "role") return { ...field, hint, suggestions: name === "profile" ? profiles : undefined };
    const waitedFor = ROLE_NAMES.find((role) => ROLES[role].waitsIn === card.lane) ?? "author";
    return { ...field, initial: initial ?? waitedFor, choices: ROLE_NAMES.map((role) => [role, capitalized(role)]) };
  });
}
