/** The ways that GitHub makes a card: from an issue, and by adopting or reviewing a pull request. */

import { apply, createCard } from "../door/apply.js";
import { GITHUB, loginOf } from "../model/actors.js";
import { type Actor, type Card, cardName } from "../model/card.js";
import type { Adoptable, Post } from "../model/facts.js";
import type { Source } from "../model/feedback.js";
import { hasOpenPull, isFinished } from "../model/lanes.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { loadCard } from "../rules/cards/lookups.js";
import type { Outcome } from "../rules/commands/command.js";
import { parseComment, type StartOptions } from "../rules/commands/parser.js";
import { isBot } from "../text/bots.js";
import { withoutMailTail } from "../text/mail.js";
import { clip, shortSha } from "../text/plain.js";
import { plainTitle, visibleText } from "../text/visible.js";
import { refusal } from "../tools/errors.js";
import { LIMITS } from "../tools/limits.js";
import { type CommandAnswer, missedCommands } from "./comment-commands.js";
import { cardsClosedBy } from "./pulls.js";

/** Has a post's commands answered on GitHub, in the transaction that ran them. */
export type Answerer = (post: Post, answers: CommandAnswer[], about?: { isFeedback: boolean; starts: boolean }) => void;

interface Topic {
  repo: Repo;
  number: number;
  /** As the writer who asks saw them. */
  title: string;
  body: string;
  /** A writer or the App wrote them. */
  ownWords: boolean;
  /** What was said there before the request. */
  history: { post: Post; counts: Source | null }[];
  appNames: string[];
}

export interface IssueOpening extends Topic {
  closed: boolean;
  /** Its last change, by GitHub's clock. */
  updatedAt: number;
  /** A stranger may have edited it since it was asked for. */
  mayHaveChanged: boolean;
  /** The open pull requests, by writers or the App, that say they close it. */
  rivals: number[];
}

export interface PullOpening extends Topic {
  found: Adoptable;
  /** It is from a fork, and may have been pushed to or edited since it was asked for. */
  mayHaveChanged?: boolean;
  /** No writer asked for it, so it gets a card of its own, whose work waits to be allowed. */
  unasked?: boolean;
}

/** Commands from before the App knew the repository are history. GitHub's times are whole seconds. */
export const isSinceWatched = (repo: Repo, { saidAt }: Pick<Post, "saidAt">): boolean =>
  saidAt > repo.watchedSince - 1000;

/** The writers' and trusted bots' part of it becomes context. */
function keepHistory(context: Context, cardId: number, { repo, history }: Topic, answer: Answerer): void {
  const { posts } = context.store;
  const said = history.flatMap(({ post, counts }) => {
    const { key, version, author, place, posting } = post;
    const wasMissed = !posts.get(repo.id, key) && isSinceWatched(repo, post);
    posts.put({ repoId: repo.id, key, version });
    if (!counts || post.dismissed) return [];
    const { commands, rest } = parseComment(withoutMailTail(post.body));
    const missed = counts === "person" && wasMissed && !post.isAnswered ? missedCommands(commands) : [];
    if (missed.length > 0) answer(post, missed);
    const text = [rest, ...commands.map((line) => (line.name === "note" ? line.argument : ""))].join("\n\n").trim();
    return { key, author, place, posting, body: text };
  });
  apply(context, GITHUB, cardId, { name: "history_read", said });
}

export const taskOf = ({
  title,
  body,
  number,
}: Pick<Topic, "title" | "body" | "number">): Pick<Card, "title" | "body"> => ({
  title: clip(plainTitle(title), LIMITS.titleCharacters) || `#${number}`,
  body: visibleText(body),
});

export function liveCardOf({ store }: Context, repoId: number, issue: number): Card | undefined {
  const card = store.cards.byIssue(repoId, issue);
  return card && !isFinished(card) ? card : undefined;
}

/** What was said to the last card there, and is still unread, gets its answer from that card. */
function catchUpLastCard(context: Context, last: Card | undefined, { repo, history, appNames }: Topic): void {
  const remarks = history.flatMap(({ post, counts }) => {
    const isUnread = !post.isAnswered && context.store.posts.get(repo.id, post.key)?.version !== post.version;
    const { commands, rest } = parseComment(withoutMailTail(post.body));
    if (!counts || !isUnread || commands.length > 0) return [];
    return { ...post, source: counts, afterClosing: false, text: rest, revision: "" };
  });
  if (last && remarks.length > 0) apply(context, GITHUB, last.id, { name: "remarks_read", remarks, appNames });
}

/** Where the words of an issue that were last looked into are kept among the posts. */
export const issueKey = ({ number }: { number: number }): string => `issue:${number}`;

/** Returns the card's id. */
export function startIssue(
  context: Context,
  by: Actor,
  issue: IssueOpening,
  options: StartOptions & { plan?: boolean },
  answer: Answerer,
): number {
  const { repo, number } = issue;
  const existing = liveCardOf(context, repo.id, number);
  if (issue.mayHaveChanged)
    throw refusal("The issue may have been edited since you asked. Read it again, and repeat the command.");
  if (existing) throw refusal(`This issue already has a card, ${cardName(existing)}.`);
  if (issue.closed) throw refusal("This issue is closed. Reopen it first.");
  return context.store.transaction(() => {
    catchUpLastCard(context, context.store.cards.byIssue(repo.id, number), issue);
    // That was for the last card, and a late webhook may bring this one older words.
    context.store.posts.remove(repo.id, issueKey(issue));
    const origin = { repo: repo.fullName, issue: number, byStranger: !issue.ownWords, requestedBy: by.name };
    const id = createCard(context, by, { ...taskOf(issue), ...options, ...origin, taskAt: issue.updatedAt });
    apply(context, GITHUB, id, { name: "claim_needed", isTakeover: false });
    keepHistory(context, id, issue, answer);
    for (const rival of issue.rivals) {
      const pull = { url: `${repo.url}/pull/${rival}`, state: "open" } as const;
      apply(context, GITHUB, id, { name: "rival_read", pull, mergedAt: null });
    }
    return id;
  });
}

/** The card that already has the pull request, else that of an issue that it closes, else a new one. */
function takerOf(context: Context, by: Actor, opening: PullOpening): number {
  const { repo, number, found, ownWords } = opening;
  const waiting = opening.unasked ? [] : cardsClosedBy(context, repo, found.pull).filter((card) => !hasOpenPull(card));
  const known = context.store.cards.byPull(repo.id, number);
  if (known?.kind === "review" && !isFinished(known)) apply(context, by, known.id, { name: "archive" });
  const taker = [known, ...waiting].find((card) => card?.kind === "change" && !isFinished(card));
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

export function adoptPullRequest(
  context: Context,
  by: Actor,
  opening: PullOpening,
  answer: Answerer,
  cardId?: number,
): Outcome & { card: number } {
  const { found } = opening;
  return context.store.transaction(() => {
    const last = context.store.cards.byPull(opening.repo.id, opening.number);
    if (last && isFinished(last)) catchUpLastCard(context, last, opening);
    const card = cardId ?? takerOf(context, by, opening);
    const { pull, issue, claim } = loadCard(context, card);
    const isNew = pull?.number !== opening.number;
    const outcome = apply(context, by, card, { name: "adopt", url: found.pull.url, found });
    // Whoever has an issue may have its pull request.
    const isTakeover = claim === "held" && issue !== null && found.pull.closes.includes(issue);
    if (isNew) apply(context, GITHUB, card, { name: "claim_needed", isTakeover });
    if (isNew) keepHistory(context, card, opening, answer);
    return { ...outcome, card };
  });
}

/** Makes a card that only reviews the pull request, or has its card review again. */
export function reviewPullRequest(
  context: Context,
  by: Actor,
  opening: PullOpening,
  answer: Answerer,
  isAutomatic = false,
): Outcome & { card: number } {
  const {
    repo,
    number,
    ownWords,
    found: { pull },
  } = opening;
  if (pull.state !== "open") throw refusal(`${pull.url} is ${pull.state}.`);
  if (opening.mayHaveChanged)
    throw refusal(
      "The pull request is from a fork, and may have changed since you asked. Look at it, and repeat the command.",
    );
  return context.store.transaction(() => {
    const last = context.store.cards.byPull(repo.id, number);
    const known = last && !isFinished(last) ? last : undefined;
    if (!known) catchUpLastCard(context, last, opening);
    if (known?.kind === "change") {
      if (known.lane !== "acceptance")
        throw refusal(`${cardName(known)} has this pull request, and is reviewed when its author is done.`);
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
    if (!known) apply(context, GITHUB, card, { name: "claim_needed", isTakeover: false });
    if (!known) keepHistory(context, card, opening, answer);
    return { result: "done", message: `${shortSha(pull.head)} will be reviewed.`, card };
  });
}
