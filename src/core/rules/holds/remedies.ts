/** What would end a hold. Each surface says in its own way how a command is given there. */

import { type Card, cardName } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import type { Context } from "../../ports/context.js";
import { capitalized } from "../../text/plain.js";
import { preflight } from "../cards/preflight.js";
import { withoutMissingSkills } from "../cards/skills.js";
import type { Offer } from "../commands/command.js";
import { wouldWork } from "../commands/conditions.js";
import { COMMANDS, type CommandName, specOf } from "../commands/table.js";
import { adviceOn, holdSpec } from "./table.js";

const PHRASES: Partial<Record<CommandName, string>> = {
  route: "send feedback to the author",
  assign: "assign another profile",
  allow: "allow it",
  takeover: "take it over",
  unlink: "unlink the parent",
  edit: "take the skill off",
};

export const phraseFor = ({ name }: Offer): string => PHRASES[name] ?? `${name} the card`;

/** What ends the hold though its advice is not followed. */
function waysAround(context: Context, card: Card, hold: Hold): Offer[] {
  const skills = hold.reason === "prerequisite" && withoutMissingSkills(context, card);
  return skills ? [{ name: "edit", skills }] : [];
}

/** The commands that would end the hold now. */
export const remediesFor = (context: Context, card: Card, hold: Hold): Offer[] =>
  [...(holdSpec(hold).remedies?.(hold, context, card) ?? []), ...waysAround(context, card, hold)].filter((offer) =>
    wouldWork(context, card, offer),
  );

export function onCommandLine(card: Card, offer: Offer): string {
  const given: Record<string, unknown> = { ...offer };
  const words = Object.entries(specOf(offer.name).fields).flatMap(([name, { type, optional }]) => {
    if (given[name] === undefined) return optional ? [] : type === "text" ? '"…"' : name.toUpperCase();
    return `${optional === true ? `--${name} ` : ""}${type === "card" ? "K" : ""}${String(given[name]) || '""'}`;
  });
  return `${phraseFor(offer)} (${["kanbounce", offer.name, cardName(card), ...words].join(" ")})`;
}

/** How a surface speaks. */
interface Wording {
  /** A clause for one command, or null if it cannot be given there. */
  word(offer: Offer): string | null;
  /** Its readers have no server. */
  isPublic?: boolean;
}

/** What has to be mended first, where it keeps each of a hold's commands from working. */
function obstacleTo(context: Context, card: Card, isPublic?: boolean): string {
  const problem = preflight(context, card);
  return problem ? `${problem.detail} ${adviceOn(card, { reason: "prerequisite", problem }, isPublic)}` : "";
}

/** The advice and the remedies as sentences. */
export function wordRemedy(context: Context, card: Card, hold: Hold, { word, isPublic }: Wording): string {
  const spec = holdSpec(hold);
  const advice = adviceOn(card, hold, isPublic);
  const all = spec.adviceFirst ? (spec.remedies?.(hold, context, card) ?? []) : remediesFor(context, card, hold);
  if (spec.remedies && all.length === 0) return advice || obstacleTo(context, card, isPublic);
  // The advice names a command itself where only the operator can give it.
  const operatorsAdvice = adviceOn(card, hold);
  const offers = all
    .filter(({ name }) => !operatorsAdvice.includes(`kanbounce ${name} ${cardName(card)}`))
    .flatMap((offer) => word(offer) ?? []);
  if (offers.length === 0) return advice;
  const clauses = `${offers.join(", or ")}.`;
  const always = hold.reason === "awaiting_allow" ? ` ${COMMANDS.allow.fields.commit.hint}` : "";
  const around = waysAround(context, card, hold).flatMap((offer) => word(offer) ?? []);
  const otherwise = around.map((clause) => ` Or ${clause}.`).join("");
  return advice
    ? `${advice} ${spec.adviceFirst ? "Then" : "Or"} ${clauses}${otherwise}`
    : capitalized(clauses) + always;
}
