/** Whether a planner's steps can be carried out, and in which order. */

import { type Card, planOf } from "../../model/card.js";
import { livesOnGitHub } from "../../model/lanes.js";
import type { Step } from "../../model/runs.js";
import type { Context } from "../../ports/context.js";
import { clip, isWellFormed } from "../../text/plain.js";
import { plainTitle } from "../../text/visible.js";
import { LIMITS } from "../../tools/limits.js";
import { repoOf } from "../cards/lookups.js";
import { isServed, ownerOf, turnsAway } from "../repos/owners.js";

export const MOST_STEPS = 20;
/** All of a step is shown to whoever accepts it, and is the body of its issue. */
export const LONGEST_STEP = 40_000;

const named = (key: string): string => JSON.stringify(clip(key, 100));

/** Each after all that it waits for. Steps in a cycle, or after one, are left out. */
export function inOrder(steps: readonly Step[]): Step[] {
  const ordered: Step[] = [];
  const isFree = (step: Step): boolean =>
    !ordered.includes(step) && step.after.every((key) => ordered.some((each) => each.key === key));
  for (let next = steps.find(isFree); next; next = steps.find(isFree)) ordered.push(next);
  return ordered;
}

function stepProblem(context: Context, card: Card, steps: readonly Step[], step: Step): string | null {
  const { key, title, after, repo } = step;
  if (key === "" || plainTitle(title) === "") return "Each step needs a key and a title.";
  if (steps.find((each) => each.key === key) !== step) return `Two steps have the key ${named(key)}.`;
  if (title.length > LIMITS.titleCharacters)
    return `The title of ${named(key)} is over ${LIMITS.titleCharacters} characters.`;
  if (step.body.length > LONGEST_STEP) return `The body of ${named(key)} is over ${LONGEST_STEP} characters.`;
  if (!isWellFormed(title + step.body)) return `${named(key)} has NUL, or half of a surrogate pair, in it.`;
  const unknown = after.find((other) => steps.every((each) => each.key !== other));
  if (unknown !== undefined) return `${named(key)} comes after ${named(unknown)}, which is no step.`;
  if (repo === undefined) return null;
  const there = livesOnGitHub(card) ? context.store.repos.byName(repo) : undefined;
  if (there?.installed && isServed(context, there)) return null;
  const isAnothers = repo.includes("/") && turnsAway(context, ownerOf({ fullName: repo }));
  const cause = isAnothers ? " Its account is not among the `owners` in kanbounce.yml." : "";
  return `${named(key)} is in ${named(repo)}, where the board cannot work.${cause}`;
}

export function planProblems(context: Context, card: Card, steps: readonly Step[] = []): string[] {
  if (steps.length === 0) return ["The result has no `plan`: a list of steps, each with a key, a title and a body."];
  if (steps.length > MOST_STEPS) return [`The plan has ${steps.length} steps, and the limit is ${MOST_STEPS}.`];
  const problems = [...new Set(steps.flatMap((step) => stepProblem(context, card, steps, step) ?? []))];
  const ordered = inOrder(steps);
  const stuck = steps.filter((step) => !ordered.includes(step)).map(({ key }) => named(key));
  return problems.length === 0 && stuck.length > 0 ? [`There is a cycle among ${stuck.join(", ")}.`] : problems;
}

/** The repositories of its steps, but for its own. */
export function otherRepos(context: Context, card: Card): string[] {
  const own = repoOf(context, card)?.fullName.toLowerCase();
  return [...new Set(planOf(card)?.steps.flatMap(({ repo }) => (repo && repo.toLowerCase() !== own ? repo : [])))];
}

/** For someone who can write to these other repositories. It names none, since they may be unable to read it. */
export function whyNotAcceptable(context: Context, card: Card, writable: readonly string[]): string | null {
  const elsewhere = otherRepos(context, card);
  const firstStepIn = (names: string[]): number =>
    (planOf(card)?.steps ?? []).findIndex(({ repo = "" }) => names.includes(repo)) + 1;
  const unserved = firstStepIn(elsewhere.filter((fullName) => turnsAway(context, ownerOf({ fullName }))));
  if (unserved > 0)
    return `Step ${unserved} is in an account that the board does not serve. Its operator can add that to \`owners\` in kanbounce.yml.`;
  const closed = firstStepIn(elsewhere.filter((name) => !writable.includes(name)));
  return closed > 0
    ? `Step ${closed} is in a repository that you cannot write to. Someone who can must accept the plan.`
    : null;
}
