/** What would end a hold. Each surface says in its own way how a command is given there. */

import { type Card, cardName } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import type { Context } from "../../ports/context.js";
import { capitalized } from "../../text/plain.js";
import type { Offer } from "../commands/command.js";
import { wouldWork } from "../commands/conditions.js";
import { COMMANDS, type CommandName, specOf } from "../commands/table.js";
import { holdSpec } from "./table.js";

const PHRASES: Partial<Record<CommandName, string>> = {
  route: "route feedback to the author",
  assign: "assign another profile",
  allow: "allow it",
  takeover: "take it over",
  unlink: "unlink the parent",
};

export const phraseFor = ({ name }: Offer): string => PHRASES[name] ?? `${name} the card`;

/** The commands that would end the hold now. */
export const remediesFor = (context: Context, card: Card, hold: Hold): Offer[] =>
  (holdSpec(hold).remedies?.(hold, context, card) ?? []).filter((offer) => wouldWork(context, card, offer));

export function onCommandLine(card: Card, offer: Offer): string {
  const given: Record<string, unknown> = { ...offer };
  const words = Object.entries(specOf(offer.name).fields).flatMap(([name, { type, optional }]) => {
    if (given[name] === undefined) return optional ? [] : type === "text" ? '"…"' : name.toUpperCase();
    return `${optional === true ? `--${name} ` : ""}${type === "card" ? "K" : ""}${given[name]}`;
  });
  return `${phraseFor(offer)} (${["kanbounce", offer.name, cardName(card), ...words].join(" ")})`;
}

/** The advice and the remedies as sentences, where `word` gives a clause for one command. */
export function wordRemedy(context: Context, card: Card, hold: Hold, word: (offer: Offer) => string): string {
  const spec = holdSpec(hold);
  const advice = spec.advice?.(hold, card) ?? "";
  const all = spec.adviceFirst ? (spec.remedies?.(hold, context, card) ?? []) : remediesFor(context, card, hold);
  // The advice names a command itself where only the operator can give it.
  const offers = all.filter(({ name }) => !advice.includes(`kanbounce ${name} ${cardName(card)}`));
  if (offers.length === 0) return advice;
  const clauses = `${offers.map(word).join(", or ")}.`;
  const always = hold.reason === "awaiting_allow" ? ` ${COMMANDS.allow.fields.commit.hint}` : "";
  return advice ? `${advice} ${spec.adviceFirst ? "Then" : "Or"} ${clauses}` : capitalized(clauses) + always;
}
