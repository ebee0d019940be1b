/** Handing a pull request that the App did not open to a card. */

import { type Actor, type Card, cardName, type Draft } from "../../model/card.js";
import type { Adoptable } from "../../model/github.js";
import { isFinished, livesOnGitHub } from "../../model/lanes.js";
import type { Moment } from "../../model/timeline.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { refusal } from "../../tools/errors.js";
import { hasOpenPull, openPullOf } from "../cards/lookups.js";
import { askForReview } from "../cards/reviews.js";
import type { Handled } from "../commands/command.js";
import { handToAuthor, unansweredFindings } from "../evidence/findings.js";
import { bounce } from "../feedback/loops.js";
import { discardWork } from "../runs/unpushed.js";
import { whenSaid } from "../timeline/moments.js";
import { noteWord } from "../timeline/words.js";
import { leavePull, linkPull, takeUp } from "./life.js";

function adoptionProblem(context: Context, card: Card, { pull, ...origin }: Adoptable, actor: Actor): string | null {
  if (pull.state !== "open") return `it is ${pull.state}`;
  if (pull.fromFork) return "its branch is in a fork, where the App cannot push";
  if (origin.fromDefaultBranch) return "its head is the default branch";
  if (origin.fromProtectedBranch) return `its branch ${pull.branch} is protected`;
  // The App's own pull request is no person's to guard.
  const mayHandOver = actor.kind === "operator" || origin.byOwner || origin.openedByApp || origin.listedBot;
  if (!mayHandOver) return "only its author, or someone with the maintain or admin role, can hand it over";
  if (card.kind !== "change") return `${cardName(card)} is a ${card.kind}`;
  if (card.repoId !== origin.repoId || !livesOnGitHub(card)) return `${cardName(card)} does not work on its repository`;
  const own = openPullOf(context, card);
  if (own) return `${cardName(card)} already has ${own.url}`;
  const owner = context.store.cards.byBranch(origin.repoId, pull.branch);
  return owner && owner.id !== card.id && !isFinished(owner) ? `it belongs to ${cardName(owner)}` : null;
}

/** People spoke to another board, or to a card that a restore has dropped, and what has had no answer is still owed one. */
export const isInherited = ({ store }: Context, { repoId, pull, openedByApp }: Adoptable): boolean =>
  openedByApp && store.tenures.in(repoId, pull.number).length === 0;

const heardSince = (context: Context, found: Adoptable): Moment =>
  isInherited(context, found) ? { at: found.pull.openedAt } : whenSaid(context);

/**
 * Lets the App push to a pull request that it did not open. Unless it has been stopped since, the card starts in review,
 * or with its author if findings stand.
 */
export function adoptPull(context: WriteContext, card: Draft, found: Adoptable, actor: Actor): Handled {
  const { pull } = found;
  if (card.kind === "change" && card.pullNumber === pull.number && hasOpenPull(context, card))
    return { result: "unchanged", message: `${cardName(card)} has this pull request already.` };
  const problem = adoptionProblem(context, card, found, actor);
  if (problem) throw refusal(`${pull.url} cannot be adopted: ${problem}.`);
  takeUp(context, card, card.reviewer === null ? "acceptance" : "review");
  for (const matter of ["stop", "life"] as const)
    noteWord(context, card, { matter, stops: false, name: "adopt", by: actor.name });
  leavePull(context, card);
  // Work for another branch has no place on this one.
  if (card.branch !== pull.branch) discardWork(context, card);
  Object.assign(card, { branch: pull.branch, returnTo: null });
  linkPull(context, card, pull, heardSince(context, found));
  askForReview(card);
  const findings = unansweredFindings(context, card);
  handToAuthor(context, card, findings);
  // A writer has asked for this, so it does not run into the cap on machines' rounds.
  if (findings.length > 0 && card.stop === null) bounce(context, card, "person");
}
