/** Who a card's author and reviewer are. */

import type { Draft } from "../../model/card.js";
import { isPerson, LOGIN } from "../../model/roles.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { requireText } from "../../text/plain.js";
import { invalid } from "../../tools/errors.js";
import type { FieldsOf } from "../commands/command.js";
import { amendNote, record, settingsFor } from "./lookups.js";
import { askNewReviewer } from "./reviews.js";

export function readReviewer(given: string): string {
  const reviewer = requireText("reviewer", given);
  if (isPerson(reviewer) && !LOGIN.test(reviewer))
    throw invalid(`The reviewer "${reviewer}" is not a GitHub login.`, "reviewer");
  return reviewer;
}

/** A plan is its author's to make, unless the settings name a planner. */
export function setAuthor(context: Context, card: Draft, author: string): void {
  card.author = author;
  if (card.kind === "plan" && settingsFor(context, card).planner === null) card.planner = author;
}

/** A live run is left to finish; the new profile has the next one. */
export function assignCard(context: WriteContext, card: Draft, { profile, role = "author" }: FieldsOf["assign"]): void {
  if (role === "author") setAuthor(context, card, profile);
  else card.reviewer = readReviewer(profile);
  amendNote(context, card, { backoff: null });
  record(context, card, "assigned", { [role]: profile });
  if (role === "reviewer") askNewReviewer(context, card);
}
