/** Turns posts into commands and feedback. A post is acted on once, however often and in whatever order it is read. */

import { apply } from "../door/apply.js";
import { GITHUB, person } from "../model/actors.js";
import { type Card, cardName } from "../model/card.js";
import type { Conversation, Post, Remark, Standing } from "../model/facts.js";
import type { Source } from "../model/feedback.js";
import { isFinished, takesFeedback } from "../model/lanes.js";
import { GONE } from "../model/records.js";
import type { Context } from "../ports/context.js";
import { whyNoFeedback } from "../rules/commands/conditions.js";
import { type CommandLine, parseComment } from "../rules/commands/parser.js";
import { conversationOf } from "../rules/feedback/conversation.js";
import { isPraise, mentionsAny } from "../rules/feedback/sorting.js";
import { withoutMailTail } from "../text/mail.js";
import { code } from "../text/markdown.js";
import { paragraphs } from "../text/plain.js";
import { refusal } from "../tools/errors.js";
import { type CommandAnswer, type CommandScene, runCommand } from "./comment-commands.js";
import { precedesFinish } from "./issues.js";
import {
  type Answerer,
  adoptPullRequest,
  type IssueOpening,
  type PullOpening,
  reviewPullRequest,
  startIssue,
} from "./opening.js";

/** A post, with what GitHub has said about it. */
export interface ReadPost {
  post: Post;
  /** Null if its words do not count. */
  source: Source | null;
  /** It is a writer's, but someone who may not steer edited it last, or GitHub cannot say who did. */
  editor?: "foreign" | "unknown";
  /** What its `/kanban start`, `plan`, `adopt` or `review` needs. */
  opening?: IssueOpening | PullOpening;
  /** When the card's head was pushed, if its commands depend on that. */
  pushed?: { commit: string; at: number };
  /** The other repositories of the card's plan that its writer can write to. */
  writable?: string[];
  besideClosedPull?: boolean;
  besideFormerPull?: boolean;
}

export interface Reading extends Conversation {
  /** The posts were just read from GitHub, and so replace what was read before. A webhook's copy may be older. */
  areCurrent: boolean;
  /** The place is known to have been closed when they were said. */
  afterClosing: boolean;
  appNames: string[];
}

/** Whose words count, and as whose. The App's own never do. */
export const sourceOf = (standing: Standing): Source | null =>
  standing === "writer" ? "person" : standing === "trusted bot" ? "machine" : null;

/** On a pull request, that is also the card that had it before it got another. */
export function cardOf({ store }: Context, { repoId, number, isPull }: Conversation): Card | undefined {
  if (!isPull) return store.cards.byIssue(repoId, number);
  return store.cards.byPull(repoId, number) ?? store.cards.get(store.formerPulls.get(repoId, number)?.cardId ?? 0);
}

export function isNews(context: Context, reading: Reading, post: Post): boolean {
  const card = cardOf(context, reading);
  if (card?.claim === "lost") return false;
  const seen = context.store.posts.get(reading.repoId, post.key)?.version;
  // An edit that was taken back meanwhile ends the wait too.
  if (reading.areCurrent && card?.unverifiedPosts.some(({ key }) => key === post.key)) return true;
  return seen === undefined || (reading.areCurrent && seen !== GONE && seen !== post.version);
}

export const matters = (context: Context, where: Conversation, body: string): boolean =>
  cardOf(context, where) !== undefined ||
  parseComment(body).commands.length > 0 ||
  mentionsAny(body, appNamesOf(context));

export const appNamesOf = ({ store }: Context): string[] => [
  store.board.get()?.appSlug?.toLowerCase() ?? "kanbounce",
  "kanbounce",
];

function wordsOf({ body }: Post, source: Source | null): ReturnType<typeof parseComment> {
  const said = withoutMailTail(body);
  return source === "person" ? parseComment(said) : { commands: [], rest: said };
}

/** The commands that a post is about to give. An edit never runs one again. */
export const commandsIn = ({ store }: Context, repoId: number, { post, source }: ReadPost): CommandLine[] =>
  store.posts.get(repoId, post.key) ? [] : wordsOf(post, source).commands;

function remarkOf(context: Context, reading: Reading, read: ReadPost): Remark | null {
  const { post, source, besideClosedPull, besideFormerPull } = read;
  if (source === null) return null;
  const { commands, rest } = wordsOf(post, source);
  const revisions = commands.flatMap((line) =>
    line.name === "revise" || line.name === "steer" ? [line.argument] : [],
  );
  return {
    ...post,
    source,
    // Editing an approval's words does not give it again.
    commit: context.store.posts.get(reading.repoId, post.key) ? null : post.commit,
    afterClosing: reading.afterClosing,
    besideClosedPull,
    besideFormerPull,
    text: rest,
    accepts: commands.some(({ name }) => name === "accept"),
    revision: revisions.join("\n\n").trim(),
  };
}

function applyRemarks(context: Context, reading: Reading, remarks: Remark[]): void {
  const card = remarks.length > 0 ? cardOf(context, reading) : undefined;
  if (!card) return;
  const { repoId, number, appNames } = reading;
  // A review card takes no feedback, so what was said while an author had the pull request is that card's to answer.
  const others = card.kind === "review" ? context.store.cards.ofPull(repoId, number) : [];
  const former = others.find(({ kind }) => kind === "change");
  const late = remarks.filter(({ saidAt }) => saidAt < (former?.updatedAt ?? 0));
  if (former && late.length > 0) apply(context, GITHUB, former.id, { name: "remarks_read", remarks: late, appNames });
  apply(context, GITHUB, card.id, { name: "remarks_read", remarks, appNames });
}

function sceneOf(
  context: Context,
  reading: Reading,
  { post, opening, pushed, writable }: ReadPost,
  answer: Answerer,
): CommandScene {
  const by = person(post.author);
  return {
    by,
    seen: { at: post.saidAt, pushed },
    where: reading,
    post,
    on: reading.isPull ? "pull request" : "issue",
    card: () => cardOf(context, reading),
    writable,
    open(name, options) {
      if (!opening) throw new Error("The card's opening was not read.");
      if ("found" in opening)
        return (name === "review" ? reviewPullRequest : adoptPullRequest)(context, by, opening, answer);
      if (precedesFinish(context, { repoId: reading.repoId, issue: reading.number, at: post.saidAt }))
        throw refusal("This issue's card was finished after you wrote that. Repeat the command if it still applies.");
      return {
        result: "done",
        message: "Started.",
        card: startIssue(context, by, opening, { ...options, plan: name === "plan" }, answer),
      };
    },
  };
}

/** A post was deleted, or a review dismissed. */
export function forgetPost(context: Context, where: Conversation, key: string): void {
  context.store.transaction(() => {
    context.store.posts.put({ repoId: where.repoId, key, version: GONE });
    const card = cardOf(context, where);
    // An issue's earlier cards may have the words too.
    const earlier = where.isPull ? [] : context.store.cards.idsOfIssue(where.repoId, where.number);
    for (const id of new Set([...earlier, ...(card ? [card.id] : [])]))
      apply(context, GITHUB, id, { name: "post_removed", key });
  });
}

/** The writer's own words were never read, so they must not be dropped in silence. */
const foreignEditAnswer = ({ posting }: Post): CommandAnswer => ({
  text: `[This comment](${posting.url}) was not taken, since a bot or someone without write access has edited it. Say it again if it still applies.`,
});

function noteUnverified(context: Context, where: Conversation, { key, posting }: Post, waits: boolean): void {
  const card = cardOf(context, where);
  if (card && waits !== card.unverifiedPosts.some((each) => each.key === key))
    apply(context, GITHUB, card.id, { name: "editor_read", key, url: waits ? posting.url : null });
}

const hasItem = (context: Context, where: Conversation, { key }: Post): boolean =>
  context.store.feedback.byKey(cardOf(context, where)?.id ?? 0, key) !== undefined;

export const whyUnread = ({ isPull }: Conversation): string =>
  isPull
    ? "This pull request has no card, so no agent reads this. Comment `/kanban review` for a review, or `/kanban adopt` to hand it over."
    : "This issue has no card, so no agent reads this. Comment `/kanban start` to make one.";

/** For a mention of the App that is no feedback. Mere thanks get a reaction. */
function whyNothingHappens(context: Context, where: Conversation, { body }: Post): CommandAnswer {
  const card = cardOf(context, where);
  if (isPraise(body)) return null;
  const [place, opener] = where.isPull ? ["pull request", "/kanban adopt"] : ["issue", "/kanban start"];
  if (!card) return { text: whyUnread(where) };
  if (!isFinished(card) && !takesFeedback(card)) return { text: whyNoFeedback(card) };
  if (isFinished(card))
    return {
      text: `${cardName(card)} is ${card.lane}, so no agent acts on this. ${code(opener)} makes a new card while the ${place} is open.`,
    };
  return {
    text: `This ${place} is closed, so this is kept only as context. Say it on #${conversationOf(card)}, or comment ${code("/kanban revise TEXT")}.`,
  };
}

/** The commands that leave a card in a state, which a board that has missed them must be in too. */
const LASTING_COMMANDS = ["cancel", "pause", "resume", "assign"];

/** For a post that was answered after this board's backup was made, or by another board. */
function takeAnswered(context: Context, reading: Reading, each: ReadPost): void {
  const { post } = each;
  const remark = remarkOf(context, reading, each);
  const lines = commandsIn(context, reading.repoId, each).filter(({ name }) => LASTING_COMMANDS.includes(name ?? ""));
  context.store.posts.put({ repoId: reading.repoId, key: post.key, version: post.version });
  const card = cardOf(context, reading);
  if (!card || !remark) return;
  if (remark.kind === "review") applyRemarks(context, reading, [{ ...remark, text: "", revision: "" }]);
  const said = [{ ...post, body: paragraphs(remark.text, remark.revision) }];
  apply(context, GITHUB, card.id, { name: "history_read", said });
  for (const line of lines)
    runCommand(
      context,
      sceneOf(context, reading, each, () => {}),
      line,
    );
}

/** One transaction. Posts with no command between them, as a review and its comments are, move the card once. */
export function takePosts(context: Context, reading: Reading, read: ReadPost[], answer: Answerer): void {
  const { store } = context;
  const { repoId } = reading;
  const together: Remark[] = [];
  const calls: Post[] = [];
  const flush = (): void => applyRemarks(context, reading, together.splice(0));

  function take(each: ReadPost): void {
    const { post } = each;
    noteUnverified(context, reading, post, each.editor === "unknown");
    const seen = store.posts.get(repoId, post.key);
    if (each.editor === "unknown" || seen?.version === post.version) return;
    const isNew = !seen;
    if (post.isAnswered && isNew) return void takeAnswered(context, reading, each);
    const commands = commandsIn(context, repoId, each);
    const remark = remarkOf(context, reading, each);
    if (each.editor === "foreign" && isNew) answer(post, [foreignEditAnswer(post)]);
    store.posts.put({ repoId, key: post.key, version: post.version });
    if (commands.length > 0 || post.dismissed) flush();
    if (post.dismissed) forgetPost(context, reading, post.key);
    else if (remark) together.push(remark);
    if (commands.length === 0) {
      if (isNew && remark?.source === "person" && mentionsAny(remark.text, reading.appNames)) calls.push(post);
      return;
    }
    // Words beside a block must not undo it, and a steer needs its own. Otherwise they need the card as it is left.
    if (commands.some(({ name }) => name === "block" || name === "steer")) flush();
    const scene = sceneOf(context, reading, each, answer);
    const answers = commands.map((line) => runCommand(context, scene, line));
    flush();
    // An accepted plan takes no feedback, so a condition on it binds nobody.
    if (remark?.accepts && store.comments.byKey(scene.card()?.id ?? 0, post.key)?.why === "elsewhere")
      answers.push({ text: "The words beside the command are kept only as context." });
    answer(post, answers, {
      isFeedback: remark?.revision !== "" || hasItem(context, reading, post),
      starts: !reading.isPull && !!each.opening,
    });
  }

  store.transaction(() => {
    for (const each of read) if (isNews(context, reading, each.post)) take(each);
    flush();
    for (const post of calls)
      if (!hasItem(context, reading, post)) answer(post, [whyNothingHappens(context, reading, post)]);
  });
}

/** The requests for changes that stand on GitHub, as each reviewer's last verdict, and that the card has no row for. */
export function unknownObjections<Said extends Post>({ store }: Context, card: Card, posts: Said[]): Said[] {
  const verdicts = posts.filter(({ kind, verdict, dismissed }) => kind === "review" && (verdict || dismissed));
  const last = [...new Map(verdicts.map((post) => [post.author, post])).values()];
  const known = new Set(store.reviews.of(card.id).map(({ githubId }) => githubId));
  return last.filter(({ verdict, posting }) => verdict === "request_changes" && !known.has(posting.id));
}
