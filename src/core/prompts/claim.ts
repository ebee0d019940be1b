/** A run that has started, with all that its agent is handed. */

import type { Brief } from "../model/brief.js";
import type { Card } from "../model/card.js";
import { type Feedback, lineOf } from "../model/feedback.js";
import { placeOfFinding } from "../model/findings.js";
import { ROLES } from "../model/roles.js";
import type { Run } from "../model/runs.js";
import type { Profile } from "../model/settings.js";
import type { Context } from "../ports/context.js";
import { loadCard, openPullOf } from "../rules/cards/lookups.js";
import { findSkills } from "../rules/cards/preflight.js";
import { inDoubt } from "../rules/feedback/screening.js";
import { cardAskedAbout } from "../rules/questions/subject.js";
import { isFixedInHeldWork } from "../rules/runs/held-fixes.js";
import { wordsOf } from "./items.js";

export interface Claim {
  run: Run;
  card: Card;
  profile: Profile;
  brief: Brief;
  /** The items in the brief, whole. */
  items: Feedback[];
}

export const findingsFor = (context: Context, card: Card): Brief["findings"] =>
  context.store.findings.standing(cardAskedAbout(context, card) ?? card).map((finding) => {
    const { id, body, optional } = finding;
    return { id, ...placeOfFinding(finding), body, optional };
  });

function briefFor(context: Context, card: Card, run: Run, items: Feedback[]): Brief {
  const skills = ROLES[run.role].writes ? findSkills(context, card) : [];
  const pull = openPullOf(context, cardAskedAbout(context, card) ?? card);
  return {
    card: { id: card.id, title: card.title, body: card.body },
    role: run.role,
    intent: run.intent,
    pr: pull && { number: pull.number, url: pull.url },
    skills: skills.flatMap(({ name, path }) => (path === null ? [] : [{ name, path }])),
    feedback: items.map(({ id, kind, author, body, place, posting }) => ({
      id,
      kind,
      author,
      body: wordsOf({ author, body, posting }),
      path: place?.path ?? null,
      line: lineOf(place),
      url: posting?.url ?? null,
    })),
    findings: findingsFor(context, card),
  };
}

/** The claim of a run that is still live, as it stands now. Null if its profile is gone. */
export function claimOf(context: Context, run: Run): Claim | null {
  const card = loadCard(context, run.cardId);
  const profile = context.config.profiles.get(run.profile);
  const items =
    run.role === "screener"
      ? inDoubt(context, card, run)
      : context.store.feedback.inState(card.id, "delivered").filter((item) => !isFixedInHeldWork(card, item));
  return profile ? { run, card, profile, items, brief: briefFor(context, card, run, items) } : null;
}
