/** The ways that GitHub makes a card: from an issue, and by adopting or reviewing a pull request. */

import { apply, createCard } from "../door/apply.js";
import { actOnce } from "../door/receipts.js";
import { GITHUB, loginOf } from "../model/actors.js";
import { type Actor, type Card, cardName } from "../model/card.js";
import { editKey } from "../model/facts.js";
import type { Posting } from "../model/feedback.js";
import type { Adoptable } from "../model/github.js";
import { isFinished } from "../model/lanes.js";
import type { Repo } from "../model/repos.js";
import { profileFor } from "../model/roles.js";
import { compare, covers, momentOf, wholeSecond } from "../model/timeline.js";
import type { Context } from "../ports/context.js";
import { hasOpenPull, loadCard } from "../rules/cards/lookups.js";
import type { Outcome } from "../rules/commands/command.js";
import type { StartOptions } from "../rules/commands/parser.js";
import { asSameStep } from "../rules/plans/restart.js";
import { isInherited } from "../rules/pulls/adoption.js";
import { whenSaid } from "../rules/timeline/moments.js";
import { liveCardOf, rejudge } from "../rules/timeline/tenures.js";
import { isBot } from "../text/bots.js";
import { clip, shortSha } from "../text/plain.js";
import { plainTitle, visibleText } from "../text/visible.js";
import { BoardError, refusal } from "../tools/errors.js";
import { LIMITS } from "../tools/limits.js";
import { argumentsOf, remarkOf, wordsIn } from "./post-words.js";
import { inGitHubsOrder } from "./timeline.js";

export interface Topic {
  repo: Repo;
  number: number;
  /** As the writer who asks saw them. */
  title: string;
  body: string;
  /** A writer or the App wrote them. */
  ownWords: boolean;
  /** The latest time at which someone without write access may have changed what was asked about, if any. */
  exposedAt: number | null;
  /** When the writer looked, if that was before the request counted, as in another repository. */
  askedAt?: number;
}

export interface IssueOpening extends Topic {
  closed: boolean;
  /** Its last change, by GitHub's clock. */
  updatedAt: number;
  /** The open pull requests, by writers or the App, that say they close it. */
  rivals: number[];
  /** The command has its answer, and this board's claim is there, so it has had a card that a restore may have dropped. */
  wasTakenHere: boolean;
}

export interface PullOpening extends Topic {
  found: Adoptable;
  /** No writer asked for it, so it gets a card of its own, whose work waits to be allowed. */
  unasked?: boolean;
}

/** Whether a stranger may have changed it since it was asked for. Within the same second, that may have come after. */
export const mayHaveChanged = ({ said }: Context, { exposedAt, askedAt }: Topic): boolean =>
  said !== undefined && exposedAt !== null && exposedAt >= wholeSecond(askedAt ?? said.at);

/** Returns why the board refused, if it did. */
export function refusalOf({ store }: Context, open: () => unknown): string | null {
  try {
    store.transaction(open);
    return null;
  } catch (error) {
    if (error instanceof BoardError) return error.message;
    throw error;
  }
}

/** What writers and trusted bots said before the card had the conversation becomes its context. */
function keepHistory(context: Context, cardId: number, { repo, number }: Topic): void {
  const began = context.store.tenures.in(repo.id, number).at(-1)?.began ?? whenSaid(context);
  const remarks = inGitHubsOrder(context.store.facts.postsIn(repo.id, number)).flatMap((post) => {
    const order = compare(momentOf(post), began);
    const isEarlier = order < 0 || (order === 0 && wordsIn(post).commands.length === 0);
    return (isEarlier && remarkOf(post, "earlier")) || [];
  });
  apply(context, GITHUB, cardId, { name: "remarks_read", remarks });
}

/**
 * A card that inherits a pull request is owed its feedback, and the notes that were left for later agents. It was not
 * there for the commands that found no card.
 */
function inheritHistory(context: Context, cardId: number, { repo, number }: Topic): void {
  const { facts } = context.store;
  const posts = inGitHubsOrder(facts.postsIn(repo.id, number));
  for (const post of posts)
    if (post.handled?.awaitsCard && compare(momentOf(post), whenSaid(context)) < 0)
      facts.save({ ...post, handled: { ...post.handled, awaitsCard: false } });
  const notes = posts.filter((post) => post.isAnswered && argumentsOf(wordsIn(post), "note").length > 0);
  const remarks = notes.flatMap((post) => remarkOf(post, "earlier") ?? []);
  apply(context, GITHUB, cardId, { name: "remarks_read", remarks });
}

export const taskOf = ({
  title,
  body,
  number,
}: Pick<Topic, "title" | "body" | "number">): Pick<Card, "title" | "body"> => ({
  title: clip(plainTitle(title), LIMITS.titleCharacters) || `#${number}`,
  body: visibleText(body),
});

export function takeRivals(
  context: Context,
  id: number,
  { repo, rivals }: Pick<IssueOpening, "repo" | "rivals">,
): void {
  for (const rival of rivals) {
    const pull = { url: `${repo.url}/pull/${rival}`, state: "open" } as const;
    apply(context, GITHUB, id, { name: "rival_read", pull, mergedAt: null });
  }
}

/** Returns the card's id. */
export function startIssue(
  context: Context,
  by: Actor,
  issue: IssueOpening,
  options: StartOptions & { plan?: boolean },
): number {
  const { repo, number } = issue;
  const { facts } = context.store;
  const existing = liveCardOf(context, { repoId: repo.id, number });
  if (existing) apply(context, GITHUB, existing.id, { name: "start_repeated", by: by.name });
  if (mayHaveChanged(context, issue))
    throw refusal("The issue may have been edited since you asked. Read it again, and repeat the command.");
  if (existing) throw refusal(`This issue already has a card, ${cardName(existing)}.`);
  if (issue.closed) throw refusal("This issue is closed. Reopen it first.");
  return context.store.transaction(() => {
    const origin = { repo: repo.fullName, issue: number, byStranger: !issue.ownWords, requestedBy: by.name };
    const step = asSameStep(context, { repoId: repo.id, number });
    const task = { ...taskOf(issue), ...origin, ...step, ...options, wordedAt: issue.updatedAt };
    const id = createCard(context, by, task);
    apply(context, GITHUB, id, { name: "ownership_needed", isTakeover: false });
    keepHistory(context, id, issue);
    // The issue may have been edited since its words were read, or closed since the card was asked for.
    const edit = facts.get(repo.id, editKey(issue));
    const askedAt = Math.min(issue.updatedAt, context.said?.at ?? Infinity);
    const later = [
      ...(edit && edit.changedAt >= issue.updatedAt ? [edit] : []),
      ...facts.turningsIn(repo.id, number).filter(({ kind, changedAt }) => kind === "closed" && changedAt >= askedAt),
    ];
    for (const fact of later) rejudge(context, fact);
    takeRivals(context, id, issue);
    return id;
  });
}

/** The cards that had an issue which the pull request closes when it was handed over, and no open pull request. */
function waitingFor(context: Context, { repo, found, unasked }: PullOpening): Card[] {
  const said = whenSaid(context);
  const tenures = unasked ? [] : found.pull.closes.flatMap((issue) => context.store.tenures.in(repo.id, issue));
  // A card that was finished within that second was not waiting any more.
  const held = tenures.filter(
    (each) => !each.isPull && covers(each, said) && (!each.ended || compare(said, each.ended) < 0),
  );
  const hadPull = (card: Card): boolean =>
    isFinished(card)
      ? context.store.tenures.of(card.id).some((each) => each.isPull && covers(each, said))
      : hasOpenPull(context, card);
  return held.map(({ cardId }) => loadCard(context, cardId)).filter((card) => card.kind === "change" && !hadPull(card));
}

/** Whether a card of this board would have taken the pull request, or given way to one that did. */
export const awaitsAdoption = (context: Context, opening: PullOpening): boolean =>
  liveCardOf(context, { repoId: opening.repo.id, number: opening.number })?.kind === "review" ||
  waitingFor(context, opening).some((card) => !isFinished(card));

/** The card that already has the pull request, else that of an issue that it closes, else a new one. */
function takerOf(context: Context, by: Actor, opening: PullOpening): number {
  const { repo, number, found, ownWords } = opening;
  const waiting = waitingFor(context, opening);
  const known = context.store.cards.byPull(repo.id, number);
  const taker = [known, ...waiting].find((card) => card?.kind === "change" && !isFinished(card));
  if (!taker && waiting[0])
    throw refusal(`${cardName(waiting[0])} was finished after you wrote that. Repeat it if it still applies.`);
  // A stranger can open a pull request from a writer's branch, and its words are then not the task.
  const task = ownWords || found.listedBot ? taskOf(opening) : { title: `Pull request #${number}` };
  return (
    taker?.id ??
    createCard(context, by, {
      ...task,
      base: found.pull.base,
      repo: repo.fullName,
      requestedBy: opening.unasked ? found.listedBot : loginOf(by),
      unasked: opening.unasked || isBot(by.name),
    })
  );
}

/** What came of a request, and the card that has the pull request then. */
export type Taken = Outcome & { card: number };

function adopt(context: Context, by: Actor, opening: PullOpening, cardId?: number): Taken {
  const { found } = opening;
  return context.store.transaction(() => {
    const holder = liveCardOf(context, { repoId: opening.repo.id, number: opening.number });
    if (holder?.kind === "review" && holder.id !== cardId) apply(context, by, holder.id, { name: "archive" });
    const card = cardId ?? takerOf(context, by, opening);
    const { pullNumber, issue, ownership } = loadCard(context, card);
    const [isNew, inherits] = [pullNumber !== opening.number, isInherited(context, found)];
    // One that was closed only after the request is adopted as it was then, and its closing follows.
    const { state, closedAt, url } = found.pull;
    const wasOpen = state === "closed" && context.said !== undefined && context.said.at < (closedAt ?? 0);
    const pull = wasOpen ? ({ ...found.pull, state: "open", closedAt: null } as const) : found.pull;
    const outcome = apply(context, by, card, { name: "adopt", url, found: { ...found, pull } });
    if (wasOpen) apply(context, GITHUB, card, { name: "pull_read", pull: found.pull });
    // Whoever has an issue may have its pull request.
    const isTakeover = ownership === "held" && issue !== null && found.pull.closes.includes(issue);
    if (isNew) apply(context, GITHUB, card, { name: "ownership_needed", isTakeover });
    if (!isNew) apply(context, GITHUB, card, { name: "start_repeated", by: by.name });
    else if (inherits) inheritHistory(context, card, opening);
    else keepHistory(context, card, opening);
    return { ...outcome, card };
  });
}

export const adoptPullRequest = (context: Context, by: Actor, opening: PullOpening, cardId?: number): Taken =>
  actOnce(context, by, () => adopt(context, by, opening, cardId));

interface ReviewOptions {
  isAutomatic?: boolean;
  /** What to look at. */
  request?: { body: string; posting: Posting };
}

function review(
  context: Context,
  by: Actor,
  opening: PullOpening,
  { isAutomatic = false, request }: ReviewOptions,
): Taken {
  const {
    repo,
    number,
    ownWords,
    found: { pull },
  } = opening;
  if (pull.state !== "open") throw refusal(`${pull.url} is ${pull.state}.`);
  if (mayHaveChanged(context, opening))
    throw refusal(
      "The pull request is from a fork, and may have changed since you asked. Look at it, and repeat the command.",
    );
  return context.store.transaction(() => {
    const last = context.store.cards.byPull(repo.id, number);
    const known = last && !isFinished(last) ? last : undefined;
    const passOn = (card: number): unknown =>
      request && apply(context, GITHUB, card, { name: "review_directed", by: by.name, ...request });
    if (known?.kind === "change") {
      const isDue = known.lane !== "acceptance";
      if (isDue && !(request && profileFor(known, "reviewer")))
        throw refusal(`${cardName(known)} has this pull request, and is reviewed when its author is done.`);
      passOn(known.id);
      if (isDue) return { result: "done", message: "The reviewer gets those words.", card: known.id };
      return { ...apply(context, by, known.id, { name: "retry" }), card: known.id };
    }
    const reviewed = { commit: "", fromFork: pull.fromFork, isAutomatic };
    const origin = {
      repo: repo.fullName,
      base: pull.base,
      requestedBy: loginOf(by),
      byStranger: pull.fromFork || !ownWords,
    };
    const card = known?.id ?? createCard(context, by, { ...taskOf(opening), ...origin, reviewed });
    apply(context, GITHUB, card, { name: "review_asked", pull, isAutomatic });
    if (!known) apply(context, GITHUB, card, { name: "ownership_needed", isTakeover: false });
    if (!known) keepHistory(context, card, opening);
    passOn(card);
    return { result: "done", message: `${shortSha(pull.head)} will be reviewed.`, card };
  });
}

/** Makes a card that only reviews the pull request, or has its card review again. */
export const reviewPullRequest = (
  context: Context,
  by: Actor,
  opening: PullOpening,
  options: ReviewOptions = {},
): Taken => actOnce(context, by, () => review(context, by, opening, options));
