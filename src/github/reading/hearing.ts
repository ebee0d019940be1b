/** Turns posts into commands and feedback. A post is acted on once, however often and in whatever order it is heard of. */

import { editCard } from "../../core/edit.js";
import { refusal } from "../../core/errors.js";
import { type CommandScene, runCommand } from "../../core/feedback/commands.js";
import { dismissReview, forgetRemark, hearRemarks, type Remark } from "../../core/feedback/conversation.js";
import type { Card, Source } from "../../core/model.js";
import { formerOwner } from "../../core/pulls/life.js";
import { type Command, parseComment, readStartOptions } from "../../core/words/command-parser.js";
import { withoutMailTail } from "../../core/words/remarks.js";
import type { InlineJson, IssueJson } from "../payloads.js";
import { isApp, type RepoScope } from "../scope.js";
import { answerCommands, answerForeignEdit } from "../writing/command-answers.js";
import { withoutMarkers } from "../writing/markers.js";
import { sourceOf } from "./access.js";
import { hasForeignEditor } from "./editors.js";
import { mayHaveChanged } from "./issue-edits.js";
import { type Opening, prepareAdoption, prepareStart } from "./opening.js";
import { GONE, noteCommented, type Post, reviewPosts, seenMemo, unlessEmptied, versionOf } from "./posts.js";
import { rereadObstacles } from "./rules.js";

export interface Conversation {
  number: number;
  isPull: boolean;
  /** The issue as it stood when the post was made, if that is known. */
  issue?: IssueJson;
}

interface Heard {
  post: Post;
  /** Null if its words do not count. */
  remark: Remark | null;
  commands: Command[];
  opening?: Opening;
  /** It is a writer's, but someone who may not steer edited it last. */
  isForeign?: boolean;
}

export function cardOf({ context, repo }: RepoScope, { number, isPull }: Conversation): Card | undefined {
  const { cards } = context.store;
  return isPull
    ? (cards.byPull(repo.id, number) ?? formerOwner(context, repo.id, number))
    : cards.byIssue(repo.id, number);
}

async function threadBefore(scope: RepoScope, { posting }: Post): Promise<{ author: string; body: string }[]> {
  const all = await scope.api.list<InlineJson>(`${scope.root}/pulls/${posting.number}/comments`);
  const earlier = all.filter(
    ({ id, in_reply_to_id }) => (in_reply_to_id ?? id) === posting.threadId && id < posting.id,
  );
  const thread = [];
  for (const post of reviewPosts(posting.number, [], earlier)) {
    const { user, body } = post;
    const counts = isApp(scope, user) || (await sourceOf(scope, user)) !== null;
    if (counts && user && !(await hasForeignEditor(scope, post)))
      thread.push({ author: user.login, body: withoutMarkers(body) });
  }
  return thread;
}

async function prepareOpening(scope: RepoScope, where: Conversation, post: Post, argument: string): Promise<Opening> {
  const { createdAt, posting } = post;
  const request = {
    by: post.user?.login ?? "ghost",
    base: readStartOptions(argument)?.base,
    precedes: (other: Post) =>
      other.createdAt < createdAt || (other.createdAt === createdAt && other.posting.id < posting.id),
  };
  if (where.isPull) return prepareAdoption(scope, where.number, request);
  const issue = where.issue ?? (await scope.api.get<IssueJson>(`${scope.root}/issues/${where.number}`));
  if (where.issue || !(await mayHaveChanged(scope, issue, createdAt))) return prepareStart(scope, issue, request);
  return () => {
    throw refusal("The issue may have been edited since you asked. Read it again, and repeat the command.");
  };
}

async function understand(scope: RepoScope, where: Conversation, post: Post, source: Source): Promise<Heard> {
  const said = withoutMailTail(post.body);
  const { commands, rest } = source === "person" ? parseComment(said) : { commands: [], rest: said };
  const has = (name: string): boolean => commands.some((command) => command.name === name);
  const revisions = commands.flatMap((command) => (command.name === "revise" ? [command.argument] : []));
  const isReply = post.kind === "inline" && post.posting.threadId !== post.posting.id;
  const { key, kind, verdict, commit, place } = post;
  const isFirstHearing = seenMemo(scope, key).get() === undefined;
  const remark: Remark = {
    key,
    kind,
    source,
    verdict,
    place,
    // Editing an approval's words does not give it again.
    commit: isFirstHearing ? commit : null,
    saidAt: post.createdAt,
    afterClosing: where.issue?.state === "closed",
    author: post.user?.login ?? "ghost",
    text: has("accept") ? "" : rest,
    revision: revisions.join("\n\n").trim(),
    posting: isReply ? { ...post.posting, thread: await threadBefore(scope, post) } : post.posting,
  };
  // An edit never runs a command again.
  if (!isFirstHearing) return { post, remark, commands: [] };
  if (commands.length > 0) await rereadObstacles(scope);
  const opener = commands.find(({ name }) => name === (where.isPull ? "adopt" : "start"));
  return {
    post,
    remark,
    commands,
    opening: opener?.name ? await prepareOpening(scope, where, post, opener.argument) : undefined,
  };
}

/** An edit within the second of the posting leaves no trace in its times, but a post that is news again has had one. */
const withKnownEdits = (scope: RepoScope, post: Post): Post =>
  seenMemo(scope, post.key).get() === undefined ? post : { ...post, mayBeEdited: true };

function applyRemarks(scope: RepoScope, where: Conversation, remarks: Remark[]): void {
  const card = remarks.length > 0 ? cardOf(scope, where) : undefined;
  const names = [scope.slug.toLowerCase(), "kanbounce"];
  if (card) editCard(scope.context, card.id, (current) => hearRemarks(scope.context, current, remarks, names));
}

function applyCommands(scope: RepoScope, where: Conversation, { post, remark, commands, opening }: Heard): void {
  const scene: CommandScene = {
    by: post.user?.login ?? "ghost",
    saidAt: post.createdAt,
    on: where.isPull ? "pull request" : "issue",
    card: () => cardOf(scope, where),
    open(options) {
      if (!opening) throw new Error("The card's opening was not read.");
      return opening(options);
    },
  };
  // Words beside a block must not undo it; beside any other command, they need the card as it leaves it.
  const blocks = commands.some(({ name }) => name === "block");
  if (remark && blocks) applyRemarks(scope, where, [remark]);
  const answers = commands.map((command) => runCommand(scope.context, scene, command));
  if (remark && !blocks) applyRemarks(scope, where, [remark]);
  answerCommands(scope, post, answers, { isFeedback: remark?.revision !== "", starts: !where.isPull && !!opening });
}

export function forgetPost(scope: RepoScope, where: Conversation, key: string): void {
  const { context } = scope;
  const [kind, id] = key.split(":");
  context.store.transaction(() => {
    seenMemo(scope, key).put(GONE);
    const card = cardOf(scope, where);
    if (!card) return;
    editCard(context, card.id, (current) => {
      forgetRemark(context, current, key);
      if (kind === "review") dismissReview(context, current, Number(id));
    });
  });
}

/**
 * `posts` are heard together, in one transaction. With `areCurrent` they were just read from GitHub, and so replace
 * what was heard before; a webhook's copy may be older than that, and counts only for a post that is new.
 */
export async function hearPosts(
  scope: RepoScope,
  where: Conversation,
  posts: Post[],
  areCurrent: boolean,
): Promise<void> {
  const isNews = (post: Post): boolean => {
    const seen = seenMemo(scope, post.key).get();
    return seen === undefined || (areCurrent && seen !== GONE && seen !== versionOf(post));
  };
  const matters = (post: Post): boolean =>
    cardOf(scope, where) !== undefined || parseComment(post.body).commands.length > 0;
  const heard: Heard[] = [];
  for (const post of posts.map((each) => unlessEmptied(scope, each))) {
    if (isApp(scope, post.user) || !isNews(post) || !matters(post)) continue;
    const source = post.dismissed ? null : await sourceOf(scope, post.user);
    const isForeign = source !== null && areCurrent && (await hasForeignEditor(scope, withKnownEdits(scope, post)));
    if (source && !isForeign) heard.push(await understand(scope, where, post, source));
    else heard.push({ post, remark: null, commands: [], isForeign });
  }
  if (heard.length === 0) return;

  scope.context.store.transaction(() => {
    let together: Remark[] = [];
    for (const each of heard) {
      const { post, remark, commands } = each;
      if (!isNews(post)) continue;
      if (each.isForeign && seenMemo(scope, post.key).get() === undefined) answerForeignEdit(scope, post);
      seenMemo(scope, post.key).put(versionOf(post));
      const { reviewId } = post.posting;
      if (reviewId && post.kind === "inline" && post.verdict === "request_changes") noteCommented(scope, reviewId);
      if (commands.length === 0 && !post.dismissed) {
        if (remark) together.push(remark);
        continue;
      }
      applyRemarks(scope, where, together);
      together = [];
      if (post.dismissed) forgetPost(scope, where, post.key);
      else applyCommands(scope, where, each);
    }
    applyRemarks(scope, where, together);
  });
}
