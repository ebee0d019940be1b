/** The two ways that GitHub makes a card: from an issue, and by adopting a pull request. */

import { createCard } from "../../core/cards.js";
import { editCard } from "../../core/edit.js";
import { refusal } from "../../core/errors.js";
import { addContext } from "../../core/feedback/conversation.js";
import { isFinished } from "../../core/lanes.js";
import { LIMITS } from "../../core/limits.js";
import type { Card } from "../../core/model.js";
import { adoptPull } from "../../core/pulls/life.js";
import { hearClosingPull } from "../../core/pulls/mentions.js";
import { cardName, clip } from "../../core/text.js";
import { parseComment } from "../../core/words/command-parser.js";
import { closedIssues, withoutMailTail } from "../../core/words/remarks.js";
import { visibleText } from "../../core/words/visible.js";
import { unlessGone } from "../client/errors.js";
import type { IssueEventJson, IssueJson, PullJson } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { branchPath, isApp, type RepoScope } from "../scope.js";
import { answerMissed } from "../writing/command-answers.js";
import { isMaintainer, isWriter } from "./access.js";
import { hasForeignEditor } from "./editors.js";
import { isSinceWatched, listPosts, type Post, seenMemo, versionOf } from "./posts.js";
import { factsOf, isQueued } from "./pulls.js";
import { readForNewCard, readSettings } from "./repos.js";
import { readRules } from "./rules.js";

/** All is read; calling it, inside a transaction, makes the card or throws a refusal. Returns the card's id. */
export type Opening = (options?: { author?: string; base?: string }) => number;

interface Request {
  by: string;
  /** Whether a post is older than the request. */
  precedes(post: Post): boolean;
  base?: string;
}

/** Reads what was said before the request, and returns the step that keeps the writers' part of it as context. */
async function readHistory(
  scope: RepoScope,
  number: number,
  isPull: boolean,
  request: Request,
): Promise<(card: Card) => void> {
  const posts = (await listPosts(scope, number, isPull)).filter(request.precedes);
  const byWriters = new Set<Post>();
  for (const post of posts)
    if ((await isWriter(scope, post.user)) && !(await hasForeignEditor(scope, post))) byWriters.add(post);
  return (card) => {
    for (const post of posts) {
      const wasMissed = seenMemo(scope, post.key).get() === undefined && isSinceWatched(scope, post);
      seenMemo(scope, post.key).put(versionOf(post));
      if (!byWriters.has(post) || post.dismissed) continue;
      const { commands, rest } = parseComment(withoutMailTail(post.body));
      if (wasMissed) answerMissed(scope, post, commands);
      const texts = commands.map((command) => (command.name === "note" ? command.argument : ""));
      const said = [rest, ...texts].join("\n\n").trim();
      const text = said && post.place ? `On ${post.place.path}: ${said}` : said;
      addContext(scope.context, card, { key: post.key, author: post.user?.login ?? "ghost", text });
    }
  };
}

/** The pull requests of this repository that say they close the issue. */
export async function closingPulls({ api, root, repo }: RepoScope, issue: number): Promise<IssueJson[]> {
  const timeline = await api.list<IssueEventJson>(`${root}/issues/${issue}/timeline`);
  return timeline.flatMap(({ source }) => {
    const pull = source?.issue;
    const isOurs = pull?.pull_request && (pull.repository?.id ?? repo.id) === repo.id;
    return isOurs && closedIssues(pull.body ?? "", repo.fullName).includes(issue) ? [pull] : [];
  });
}

const titleOf = (title: string, number: number): string =>
  clip(visibleText(title), LIMITS.titleCharacters) || `#${number}`;

/** `issue` is its text as the writer saw it. */
export async function prepareStart(given: RepoScope, issue: IssueJson, request: Request): Promise<Opening> {
  const scope = await readForNewCard(given, request.base);
  const byStranger = !(await isWriter(scope, issue.user));
  const { context, repo } = scope;
  const keepHistory = await readHistory(scope, issue.number, false, request);
  const rivals: number[] = [];
  for (const { number, state, user } of await closingPulls(scope, issue.number)) {
    if (state === "open" && (isApp(scope, user) || (await isWriter(scope, user)))) rivals.push(number);
  }
  return (options) => {
    const existing = context.store.cards.byIssue(repo.id, issue.number);
    if (existing && !isFinished(existing)) throw refusal(`This issue already has a card, ${cardName(existing)}.`);
    if (issue.state === "closed") throw refusal("This issue is closed. Reopen it first.");
    const id = createCard(context, {
      title: titleOf(issue.title, issue.number),
      body: visibleText(issue.body ?? ""),
      repo: repo.fullName,
      issue: issue.number,
      ...options,
      byStranger,
      requestedBy: request.by,
    });
    editCard(context, id, (card) => {
      keepHistory(card);
      for (const number of rivals) {
        hearClosingPull(context, card, { url: `${repo.url}/pull/${number}`, state: "open" }, null);
      }
    });
    return id;
  };
}

/** Without `cardId` it goes to the card that already has it, else that of the issue it closes, else a new one. */
export async function prepareAdoption(
  given: RepoScope,
  number: number,
  request: Request,
  cardId?: number,
): Promise<Opening> {
  const scope = await readSettings(given);
  const { context, api, root, repo } = scope;
  const pull = await unlessGone(api.get<PullJson>(`${root}/pulls/${number}`));
  if (!pull) throw refusal(`${repo.fullName} has no pull request #${number}.`);
  await readRules(scope, pull.base.ref);
  const fromFork = pull.head.repo?.id !== repo.id;
  const branch = fromFork
    ? null
    : await unlessGone(api.get<{ protected: boolean }>(`${root}/branches/${branchPath(pull.head.ref)}`));
  // Only the operator names a card, and the App's own pull request is no person's to guard.
  const mayHandOver =
    cardId !== undefined ||
    isApp(scope, pull.user) ||
    pull.user?.login === request.by ||
    (await isMaintainer(scope, request.by));
  const facts = {
    pull: factsOf(pull, await isQueued(scope, pull)),
    repoId: repo.id,
    fromFork,
    fromDefaultBranch: pull.head.ref === repo.defaultBranch,
    fromProtectedBranch: branch?.protected ?? false,
    byBystander: !mayHandOver,
  };
  const keepHistory = await readHistory(scope, number, true, request);
  // A stranger can open a pull request from a writer's branch, and its words are then not the task.
  const ownWords = isApp(scope, pull.user) || (await isWriter(scope, pull.user));

  return () => {
    const { cards } = context.store;
    const waiting = closedIssues(pull.body ?? "", repo.fullName).map((issue) => cards.byIssue(repo.id, issue));
    const taker = [cards.byPull(repo.id, number), ...waiting.filter((card) => card?.pull?.state !== "open")].find(
      (card) => card && !isFinished(card),
    );
    const words = ownWords
      ? { title: titleOf(pull.title, number), body: visibleText(pull.body ?? "") }
      : { title: `Pull request #${number}` };
    const id =
      cardId ??
      taker?.id ??
      createCard(context, { ...words, base: pull.base.ref, repo: repo.fullName, requestedBy: request.by });
    editCard(context, id, (card) => {
      const isNew = card.pull?.number !== number;
      adoptPull(context, card, facts);
      if (isNew) keepHistory(card);
    });
    requestRead(scope, { repoId: repo.id, number, read: "whole pull" });
    return id;
  };
}
