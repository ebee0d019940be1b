/** Asks GitHub what the board must know about some posts, and hands them over. */

import type { Reading, ReadPost } from "../../core/intake/posts.js";
import { appNamesOf, cardOf, commandsIn, isNews, matters, sourceOf, takePosts } from "../../core/intake/posts.js";
import type { Conversation, Post } from "../../core/model/facts.js";
import { readStartOptions } from "../../core/rules/commands/parser.js";
import { isHeadUnseen } from "../../core/rules/commands/stale.js";
import { otherRepos } from "../../core/rules/plans/steps.js";
import { isServed } from "../../core/rules/repos/owners.js";
import type { InlineJson, IssueJson } from "../payloads.js";
import { requestRead, wholeOf } from "../read-requests.js";
import type { RepoScope } from "../scope.js";
import { isApp, scopeOf } from "../scope.js";
import { answererFor } from "../writing/command-answers.js";
import { withoutMarkers } from "../writing/markers.js";
import { isWriter, standingOf } from "./access.js";
import { lastEditor } from "./editors.js";
import { readIssueOpening, readPullOpening } from "./opening.js";
import type { GitHubPost } from "./posts.js";
import { noteCommented, reviewPosts, seenVersion, unlessEmptied } from "./posts.js";
import { pushOfHead, readPull } from "./pulls.js";
import { readPullsBeside } from "./pulls-beside.js";
import { readForNewCard } from "./repos.js";
import { rereadObstacles } from "./rules.js";

const ASK_AGAIN_MS = 15_000;

async function threadBefore(scope: RepoScope, { posting }: Post): Promise<{ author: string; body: string }[]> {
  const all = await scope.api.list<InlineJson>(`${scope.root}/pulls/${posting.number}/comments`);
  const earlier = all.filter(
    ({ id, in_reply_to_id }) => (in_reply_to_id ?? id) === posting.threadId && id < posting.id,
  );
  const thread = [];
  for (const post of reviewPosts(posting.number, [], earlier)) {
    const standing = await standingOf(scope, post.user);
    if ((standing === "app" || sourceOf(standing)) && (await lastEditor(scope, post)) === "trusted")
      thread.push({ author: post.author, body: withoutMarkers(post.body) });
  }
  return thread;
}

async function readOpening(
  scope: RepoScope,
  { number, isPull }: Conversation,
  { author, saidAt, posting }: Post,
  argument: string,
  asItStood?: IssueJson,
): Promise<ReadPost["opening"]> {
  const precedes = (other: Post): boolean =>
    other.saidAt < saidAt || (other.saidAt === saidAt && other.posting.id < posting.id);
  if (isPull) return readPullOpening(scope, number, { by: author, precedes, unchangedSince: saidAt });
  const issue = asItStood ?? (await scope.api.get<IssueJson>(`${scope.root}/issues/${number}`));
  const request = { precedes, base: readStartOptions(argument)?.base, unchangedSince: asItStood ? undefined : saidAt };
  return readIssueOpening(scope, issue, request);
}

/** A command that speaks of the head is judged against the head as it is now, and the time that it was pushed. */
async function readHead(scope: RepoScope, where: Conversation, { saidAt }: Post): Promise<ReadPost["pushed"]> {
  const number = cardOf(scope.context, where)?.pull?.number;
  const card = number === undefined ? undefined : await readPull(scope, number);
  return card && isHeadUnseen(card, { at: saidAt }) ? pushOfHead(scope, card) : undefined;
}

/** Of the other repositories that the card's plan has steps in. What a new card there depends on is read too. */
async function writableBy(scope: RepoScope, where: Conversation, { user }: GitHubPost): Promise<string[]> {
  const card = cardOf(scope.context, where);
  const writable: string[] = [];
  for (const name of card ? otherRepos(scope.context, card) : []) {
    const repo = scope.context.store.repos.byName(name);
    const there =
      repo?.installed && isServed(scope.context, repo) && (await readForNewCard(await scopeOf(scope, repo)));
    if (there && (await isWriter(there, user))) writable.push(name);
  }
  return writable;
}

async function readUp(scope: RepoScope, reading: Reading, given: GitHubPost, issue?: IssueJson): Promise<ReadPost> {
  const source = given.dismissed ? null : sourceOf(await standingOf(scope, given.user));
  // An edit within the second of the posting leaves no trace in its times, but a post that is news again has had one.
  const mayBeEdited = given.mayBeEdited || seenVersion(scope, given.key) !== undefined;
  if (!source) return { post: given, source };
  const editor = reading.areCurrent ? await lastEditor(scope, { ...given, mayBeEdited }) : "trusted";
  if (editor !== "trusted") return { post: given, source: null, editor };

  const isReply = given.kind === "inline" && given.posting.threadId !== given.posting.id;
  const post = isReply ? { ...given, posting: { ...given.posting, thread: await threadBefore(scope, given) } } : given;
  const commands = commandsIn(scope.context, reading.repoId, { post, source });
  if (commands.length > 0) await rereadObstacles(scope);
  const opener = commands.find(({ name }) =>
    (reading.isPull ? ["adopt", "review"] : ["start", "plan"]).includes(name ?? ""),
  );
  const opening = opener?.name ? await readOpening(scope, reading, post, opener.argument, issue) : undefined;
  if (!commands.some(({ name }) => name === "accept")) return { post, source, opening };
  return {
    post,
    source,
    opening,
    pushed: await readHead(scope, reading, post),
    writable: await writableBy(scope, reading, given),
  };
}

/** `issue` is the place as it stood when the posts were made, if that is known. */
export async function readPosts(
  scope: RepoScope,
  where: Conversation,
  posts: GitHubPost[],
  areCurrent: boolean,
  issue?: IssueJson,
): Promise<void> {
  const { context } = scope;
  const appNames = appNamesOf(context);
  const reading = { ...where, areCurrent, appNames, afterClosing: issue?.state === "closed" };
  const read: ReadPost[] = [];
  for (const post of posts.map((each) => unlessEmptied(scope, each))) {
    if (!isApp(scope, post.user) && isNews(context, reading, post) && matters(context, where, post.body))
      read.push(await readUp(scope, reading, post, issue));
  }
  if (read.length === 0) return;
  const card = cardOf(context, where);
  if (!where.isPull && card) await readPullsBeside(scope, card, read);
  context.store.transaction(() => {
    takePosts(context, reading, read, answererFor(scope));
    if (read.some(({ editor }) => editor === "unknown")) requestRead(scope, wholeOf(where), ASK_AGAIN_MS);
    for (const { post, opening } of read) {
      const { reviewId } = post.posting;
      if (reviewId && post.kind === "inline" && post.verdict === "request_changes") noteCommented(scope, reviewId);
      if (opening && where.isPull) requestRead(scope, wholeOf(where));
    }
  });
}
