/** Changing the skills that a card's author must use. */

import { type Card, cardName, type Draft } from "../../model/card.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { invalid, refusal } from "../../tools/errors.js";
import { LIMITS } from "../../tools/limits.js";
import { record } from "./lookups.js";
import { blockOnPrerequisite, findSkills, preflight } from "./preflight.js";
import { resumeStopped } from "./stops.js";

export function checkSkillCount(count: number): void {
  if (count > LIMITS.skills) throw invalid(`A card has at most ${LIMITS.skills} skills.`, "skills");
}

/** The skills that would be left of the card's, if some cannot be found. */
export function withoutMissingSkills(context: Context, card: Card): string[] | null {
  const found = findSkills(context, card).flatMap(({ name, path }) => (path === null ? [] : name));
  return found.length < card.skills.length ? found : null;
}

/** They count from the next run on. A card that only a missing skill has stopped goes on without it. */
export function setSkills(context: WriteContext, card: Draft, skills: string[], by: string): void {
  checkSkillCount(skills.length);
  const added = skills.filter((name) => !card.skills.includes(name));
  if (added.length > 0 && (card.kind === "question" || card.kind === "review"))
    throw refusal(`Skills are for an author, and ${cardName(card)} has none.`, "skills");
  const unknown = preflight(context, { ...card, skills: added });
  if (unknown?.field === "skills") throw refusal(`${unknown.detail} ${unknown.remedy}`, "skills");
  card.skills = skills;
  record(context, card, "skills_changed", { by, skills });
  if (card.stop?.reason !== "prerequisite") return;
  const problem = preflight(context, card);
  if (!problem) resumeStopped(context, card, "edit");
  else if (problem.detail !== card.stop.problem.detail) blockOnPrerequisite(context, card, problem);
}
