/** Finds out who is behind the posts that are news, so that they can be stored. */

import { matters, storedPost, storeFacts } from "../../core/intake/store-facts.js";
import { isSinceWatched } from "../../core/intake/watching.js";
import { type Conversation, type Fact, type Post, sourceOf } from "../../core/model/facts.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { unlessGone } from "../client/errors.js";
import type { InlineJson, User } from "../payloads.js";
import { requestRead, wholeOf } from "../read-requests.js";
import { standingOf } from "../reading/access.js";
import { isApp, type RepoScope } from "../scope.js";
import { withoutMarkers } from "../writing/markers.js";
import { lastEditor, trustInEditor } from "./editors.js";
import { askForPost, type GitHubPost, pathOf, reviewPosts, unlessEmptied } from "./posts.js";

const ASK_AGAIN_MS = 15_000;

interface Telling {
  /** `created` is a webhook's copy, which nobody has edited. `history` also stores what means nothing without a card. */
  as: "created" | "edited" | "listed" | "history";
  /** Who has edited it, by the webhook. */
  editor?: User;
}

/** Each pull request's inline comments, listed once for all the replies of one reading. */
type InlineLists = Map<number, InlineJson[]>;

async function threadBefore(
  scope: RepoScope,
  post: Post,
  lists: InlineLists,
): Promise<{ author: string; body: string }[]> {
  const { posting, number } = post;
  const all = lists.get(number) ?? (await scope.api.list<InlineJson>(`${scope.root}/pulls/${number}/comments`));
  lists.set(number, all);
  const earlier = all.filter(
    ({ id, in_reply_to_id }) => (in_reply_to_id ?? id) === posting.threadId && id < posting.id,
  );
  const thread = [];
  for (const each of reviewPosts(post, [], earlier)) {
    const stored = storedPost(scope.context, each);
    const standing = await standingOf(scope, each.user);
    if (stored?.standing && sourceOf(standing)) {
      // The list may have older words than the board.
      if (stored.body !== "" && !stored.ending) thread.push({ author: each.actor, body: stored.body });
    } else if ((standing === "app" || sourceOf(standing)) && (await lastEditor(scope, each)) === "trusted")
      thread.push({ author: each.actor, body: withoutMarkers(each.body) });
  }
  return thread;
}

const bare = ({ nodeId: _, user: __, mayBeEdited: ___, hasThumb: ____, ...post }: GitHubPost): Post => post;

async function copyOf(
  scope: RepoScope,
  post: GitHubPost,
  editor: () => Promise<Post["editor"]>,
  lists: InlineLists,
): Promise<Post> {
  const standing = post.ending ? null : await standingOf(scope, post.user);
  if (!sourceOf(standing)) return { ...bare(post), standing, body: "", place: null, saw: undefined };
  const copy = { ...bare(post), standing, editor: await editor() };
  if (copy.editor === "unknown") requestRead(scope, wholeOf(post), ASK_AGAIN_MS);
  if (copy.editor !== "trusted") return { ...copy, body: "" };
  const isReply = post.kind === "inline" && post.posting.threadId !== post.posting.id;
  return isReply ? { ...copy, posting: { ...post.posting, thread: await threadBefore(scope, post, lists) } } : copy;
}

/** One reader at a time, or the slower would put older words over newer ones of the same second. */
function storeCurrent(scope: RepoScope, told: GitHubPost, { editor }: Telling, lists: InlineLists): Promise<void> {
  return scope.readers.run(`${told.repoId} ${told.key}`, async () => {
    const post = await askForPost(scope, told);
    const known = storedPost(scope.context, post);
    if (known?.version === post.version && known.editor !== "unknown" && known.standing !== null && !post.ending)
      return;
    const editorOf = async (): Promise<Post["editor"]> =>
      editor && post.version === told.version && (await trustInEditor(scope, editor, post.actor)) === "foreign"
        ? "foreign"
        : lastEditor(scope, post);
    storeFacts(scope.context, [await copyOf(scope, post, editorOf, lists)], true);
  });
}

function isNews(scope: RepoScope, post: GitHubPost, known: Fact<Post> | undefined, { as }: Telling): boolean {
  const { context, repo } = scope;
  const holder = holderOf(context, post);
  if (isApp(scope, post.user) || holder?.ownership === "lost") return false;
  // A deletion is kept wherever it was, since the comment's own webhook may be yet to come.
  if (!known && post.ending === "deleted") return true;
  if (!known)
    return (
      as === "history" || (matters(context, post, post.body) && (holder !== undefined || isSinceWatched(repo, post.at)))
    );
  if (post.ending || known.ending) return post.ending !== null && post.ending !== known.ending;
  if (as === "created") return known.editor === "unknown" && known.version === "";
  // An older format kept no standing, which only a new card or a request for changes needs.
  const lacksStanding = known.standing === null && (as === "history" || post.verdict === "request_changes");
  const isFoundAnswered = post.isAnswered && known.due;
  return (
    as === "edited" || lacksStanding || isFoundAnswered || known.editor === "unknown" || known.version !== post.version
  );
}

/** Returns the copies that are yet to be stored. What had to be asked for by itself is stored already. */
export async function copiesOf(scope: RepoScope, posts: GitHubPost[], telling: Telling): Promise<Post[]> {
  const { context, repo } = scope;
  const copies: Post[] = [];
  const lists: InlineLists = new Map();
  for (const post of posts.map((each) => unlessEmptied(scope, each))) {
    const known = storedPost(context, post);
    if (!isNews(scope, post, known, telling)) continue;
    const { reviewId } = post.posting;
    if (reviewId && post.kind === "inline" && post.verdict === "request_changes")
      context.store.commentedReviews.put({ repoId: repo.id, reviewId });
    const differs = known ? known.version !== post.version || known.editor === "unknown" : post.changedAt > post.at;
    const isInDoubt = !post.ending && (telling.as === "edited" || (telling.as !== "created" && differs));
    if (isInDoubt && sourceOf(await standingOf(scope, post.user))) await storeCurrent(scope, post, telling, lists);
    else
      copies.push(
        await copyOf(scope, post, async () => (telling.as === "created" ? "trusted" : lastEditor(scope, post)), lists),
      );
  }
  return copies;
}

/** A post can slip between two pages of a list, so one that is missing is asked for by itself. */
export async function deletionsIn(scope: RepoScope, where: Conversation, listed: GitHubPost[]): Promise<Post[]> {
  const keys = new Set(listed.map(({ key }) => key));
  const deleted: Post[] = [];
  for (const post of scope.context.store.facts.postsIn(where.repoId, where.number)) {
    const hasWords = post.body !== "" || post.editor === "unknown";
    if (keys.has(post.key) || post.kind === "review" || post.ending === "deleted" || !hasWords) continue;
    if ((await unlessGone(scope.api.get(pathOf(scope, post)))) === null) deleted.push({ ...post, ending: "deleted" });
  }
  return deleted;
}
