/** What must be asked of GitHub before a fact can be taken. The board asks, and github/ only finds out. */

import {
  type Conversation,
  type Edit,
  type Fact,
  isPost,
  isTurning,
  type Post,
  sourceOf,
  type Turning,
} from "../model/facts.js";
import { wholeSecond } from "../model/timeline.js";
import type { Context } from "../ports/context.js";
import { appNamesOf } from "../rules/cards/lookups.js";
import { readStartOptions } from "../rules/commands/parser.js";
import { mentionsAny } from "../rules/feedback/sorting.js";
import { isSameTask } from "../rules/feedback/task-edits.js";
import { holderOf, issueTenureOf, liveCardOf } from "../rules/timeline/tenures.js";
import { oneLine } from "../text/plain.js";
import type { SubjectFacts } from "./asks.js";
import type { IssueOpening, PullOpening } from "./opening.js";
import { isOpener, isUnheard, wordOnLine, wordsIn } from "./post-words.js";
import { circleOf } from "./timeline.js";
import { isSinceWatched } from "./watching.js";

const MOST_CLOSED_ISSUES = 10;

export type Query =
  /** All that has happened there, since what would set a card going must not overtake what came before it. */
  | { about: "history"; where: Conversation }
  /** How a pull request stands, and when it was closed and reopened. */
  | { about: "pull"; number: number }
  /** The pull requests whose merge may have closed an issue, and whether that was reopened. */
  | { about: "closers"; number: number }
  /** Whether a rule that stood in a card's way still does. */
  | { about: "obstacles" }
  /** Which findings of that conversation's card have had their thread resolved. */
  | { about: "threads"; where: Conversation }
  /** The issue or pull request on which questions have been open since that time. */
  | { about: "subject"; where: Conversation; since: number }
  | { about: "opening"; fact: Fact<Post | Turning>; base?: string }
  | { about: "acceptance"; fact: Fact<Post> }
  /** Who has changed the issue's title, or its body, since that time. */
  | { about: "editors"; fact: Fact<Edit>; since: number; title: boolean; body: boolean };

export interface Acceptance {
  /** When the card's head was pushed, if the command depends on that. */
  pushed?: { commit: string; at: number };
  /** The other repositories of the card's plan that its giver can write to. */
  writable: string[];
}

/** One whom GitHub cannot name has no login. */
export interface Editor {
  login: string | null;
  isWriter: boolean;
  at: number;
}

/** What GitHub has answered in one reading. The maps go by the key of a fact. */
export class Findings {
  readonly openings = new Map<string, IssueOpening | PullOpening>();
  readonly acceptances = new Map<string, Acceptance>();
  readonly editors = new Map<string, Editor[]>();
  /** By number. Null for one that is gone. */
  readonly subjects = new Map<number, SubjectFacts | null>();
  /** The conversations whose history was read. */
  readonly read: Conversation[] = [];
  /** By `keyOf`. The facts that depend on a refused query stay due. */
  readonly asked = new Map<string, "answered" | "refused">();
}

export function keyOf(query: Query): string {
  if ("fact" in query) return `${query.about} ${query.fact.key} ${query.fact.version}`;
  return `${query.about} ${"where" in query ? query.where.number : "number" in query ? query.number : ""}`;
}

function histories(context: Context, fact: Fact, findings: Findings): Query[] {
  const card = holderOf(context, fact);
  const opening = findings.openings.get(fact.key);
  const closed = opening && "found" in opening ? opening.found.pull.closes.slice(0, MOST_CLOSED_ISSUES) : [];
  const numbers = [fact.number, card?.issue, card?.pullNumber].filter((number) => typeof number === "number");
  const isPull = (number: number): boolean => (number === fact.number ? fact.isPull : number === card?.pullNumber);
  return [...new Set([...numbers, ...closed])].map((number) => ({
    about: "history",
    where: { repoId: fact.repoId, number, isPull: isPull(number) },
  }));
}

/** The pull requests that decide whether a card listened on its issue just then. */
function pullsBeside(context: Context, post: Post): Query[] {
  const beside = circleOf(context, post).filter(({ isPull }) => isPull && !post.isPull);
  const wasHeld = ({ repoId, number }: Conversation): boolean =>
    context.store.tenures
      .in(repoId, number)
      .some(({ began, ended }) => began.at <= post.at && post.at <= (ended?.at ?? post.at));
  return beside.filter(wasHeld).map(({ number }) => ({ about: "pull", number }));
}

function queriesOnPost(context: Context, post: Fact<Post>, findings: Findings): Query[] {
  const repo = context.store.repos.get(post.repoId);
  if (post.ending || post.body === "" || !sourceOf(post.standing) || !repo) return [];
  if (!isUnheard(post)) return post.handled?.version === post.version ? [] : pullsBeside(context, post);
  const card = liveCardOf(context, post);
  if (!card && !isSinceWatched(repo, post.at)) return [];
  const { commands } = wordsIn(post);
  const opener = commands.find((line) => isOpener(post, line) && (!post.isAnswered || line.name !== "review"));
  const base = opener?.name ? readStartOptions(opener.argument)?.base : undefined;
  const calls = commands.length > 0 || mentionsAny(post.body, appNamesOf(context));
  const releases = commands.some((line) => wordOnLine(line)?.matter === "stop" && !wordOnLine(line)?.stops);
  const accepts =
    commands.some(({ name }) => name === "accept" || (name === "revise" && card?.kind === "plan")) && !post.isAnswered;
  const queries: (Query | false)[] = [
    ...pullsBeside(context, post),
    ...(opener || (calls && !card && !post.isAnswered) ? histories(context, post, findings) : []),
    releases && typeof card?.pullNumber === "number" && { about: "pull", number: card.pullNumber },
    commands.length > 0 && { about: "obstacles" },
    commands.some(({ name }) => name === "status") && !post.isAnswered && { about: "threads", where: post },
    opener !== undefined && { about: "opening", fact: post, base },
    accepts && { about: "acceptance", fact: post },
  ];
  return queries.filter((query) => query !== false);
}

function queriesOnEdit(context: Context, edit: Fact<Edit>): Query[] {
  const card = liveCardOf(context, edit);
  const task = card && issueTenureOf(context, card)?.task;
  if (!task || isSameTask(task, edit) || (edit.before && isSameTask(task, edit.before))) return [];
  const differs = {
    title: oneLine(edit.title) !== oneLine(task.title),
    body: !isSameTask(task, { ...edit, title: task.title }),
  };
  return [{ about: "editors", fact: edit, since: wholeSecond(task.at), ...differs }];
}

export function queriesOn(context: Context, fact: Fact, findings: Findings): Query[] {
  if (isPost(fact)) return queriesOnPost(context, fact, findings);
  if (fact.kind === "edit") return queriesOnEdit(context, fact);
  if (!isTurning(fact) || fact.standing !== "writer") return [];
  if (fact.kind === "label") return [...histories(context, fact, findings), { about: "opening", fact }];
  if (!holderOf(context, fact)) return [];
  if (fact.kind === "reopened") return fact.isPull ? histories(context, fact, findings) : [];
  return fact.isPull || !liveCardOf(context, fact) ? [] : [{ about: "closers", number: fact.number }];
}
