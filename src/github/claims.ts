/** Claims are hidden notes in the App's comments, and in the descriptions of its pull requests. */

import { GITHUB } from "../core/actors.js";
import { apply } from "../core/apply.js";
import { type BoardClaim, boardIdentity, ownerBy } from "../core/boards.js";
import { enqueue, loadCard } from "../core/context.js";
import { appNamesOf, cardOf } from "../core/intake/posts.js";
import { hasOpenPull, isFinished } from "../core/lanes.js";
import { LESSONS_FILE } from "../core/lessons.js";
import type { Card } from "../core/model.js";
import type { CardMessage } from "../core/outbox.js";
import { parseComment } from "../core/words/command-parser.js";
import { code } from "../core/words/markdown.js";
import { isPraise, mentionsAny } from "../core/words/sorting.js";
import { isLockedOut, NotYet, unless, unlessGone } from "./client/errors.js";
import type { CommentJson, PullJson, User } from "./payloads.js";
import { requestRead, wholeOf } from "./read-requests.js";
import { isWriter } from "./reading/access.js";
import { type GitHubPost, listPosts, seenVersion } from "./reading/posts.js";
import { readPull } from "./reading/pulls.js";
import { conversationIn, isApp, type RepoScope } from "./scope.js";
import { isLessonsPull } from "./writing/lessons.js";
import { findMarked, notesIn } from "./writing/markers.js";
import { listComments } from "./writing/repeats.js";
import { cardLink } from "./writing/wording.js";
import { type Attempt, postComment } from "./writing/writes.js";

type Marked = { user: User; body?: string | null };

export const claimNote = ({ context }: RepoScope, isTakeover = false): string =>
  `${isTakeover ? "takeover" : "claim"}:${boardIdentity(context)}`;

export const claimsIn = (scope: RepoScope, post: Marked): BoardClaim[] => [
  ...notesIn(scope, post, "claim").map((board) => ({ board, isTakeover: false })),
  ...notesIn(scope, post, "takeover").map((board) => ({ board, isTakeover: true })),
];

const isOthers = (scope: RepoScope, posts: Marked[]): boolean =>
  ![undefined, boardIdentity(scope.context)].includes(ownerBy(posts.flatMap((post) => claimsIn(scope, post))));

/** Each board posts its claim and then reads them all, so two that post at once agree on who was first. */
export async function claim(
  scope: RepoScope,
  card: Card,
  message: CardMessage & { kind: "claim" },
  attempt: Attempt,
): Promise<void> {
  const { context, api, root, repo } = scope;
  const { number, isTakeover } = message;
  if (card.claim !== "asked") return;
  const isPull = number !== card.issue;
  const pull = isPull ? [await api.get<PullJson>(`${root}/pulls/${number}`)] : [];
  const list = (): Promise<CommentJson[]> => api.list(`${root}/issues/${number}/comments`);
  let comments = await listComments(scope, number, attempt);
  // Markers can repeat between boards, and the loser must not delete the winner's claim.
  const isOurs = (post: Marked): boolean => claimsIn(scope, post).some(({ board }) => board === boardIdentity(context));
  const findOwn = (): CommentJson | undefined => findMarked(scope, comments.filter(isOurs), attempt.key);
  const isWanted = !isFinished(card) && (isTakeover || !isOthers(scope, [...pull, ...comments]));
  if (isWanted && !findOwn() && !context.store.posts.get(repo.id, attempt.key)) {
    const text = `${isTakeover ? "Taken over" : "On the board"} as ${cardLink(scope, card)}.`;
    const posting = postComment(scope, number, text, { ...attempt, begun: false }, [claimNote(scope, isTakeover)]);
    // No other board can post in a locked conversation either.
    const id = await posting.catch((error: unknown) => (isLockedOut(error) ? null : Promise.reject(error)));
    if (id !== null) context.store.posts.put({ repoId: repo.id, key: attempt.key, version: String(id) });
    comments = await list();
  }
  const own = findOwn();
  const postedId = context.store.posts.get(repo.id, attempt.key)?.version;
  // A list that lags may lack an earlier claim too.
  if (!own && postedId && (await unlessGone(api.get(`${root}/issues/comments/${postedId}`))))
    throw new NotYet("GitHub does not list the board's claim yet.");
  const isLost = isOthers(scope, [...pull, ...comments]);
  if (isLost && own) await unless([403, 404], api.send("DELETE", `${root}/issues/comments/${own.id}`));
  context.store.transaction(() => {
    apply(context, GITHUB, card.id, {
      name: "claim_read",
      claim: isLost ? "lost" : isTakeover || isPull ? "restored" : "held",
    });
    if (isTakeover || isPull) requestRead(scope, wholeOf(conversationIn(scope, number, isPull)));
  });
}

/** Gives the card up if another board has taken it over in these posts, which are all of one conversation. */
export function heedTakeover(scope: RepoScope, card: Card | undefined, posts: Marked[]): void {
  const isTaken = posts.some((post) => notesIn(scope, post, "takeover").length > 0) && isOthers(scope, posts);
  if (card && isTaken && (card.claim === "held" || card.claim === "restored"))
    apply(scope.context, GITHUB, card.id, { name: "claim_read", claim: "lost" });
}

/** After a restore or a takeover: finds the pull request and the answers that the board does not know of. */
export async function catchUpWith(scope: RepoScope, given: Card | undefined): Promise<void> {
  if (given?.claim !== "restored") return;
  const { context, api, root, repo } = scope;
  const query = { head: `${repo.fullName.split("/")[0]}:${given.branch}`, state: "all" };
  const pulls = hasOpenPull(given) || !given.branch ? [] : await api.list<PullJson>(`${root}/pulls`, query);
  for (const { number } of pulls.reverse()) await readPull(scope, number);
  const { id, issue, pull } = loadCard(context, given.id);
  const posts = [
    ...((issue !== null && (await unlessGone(listPosts(scope, issue, false)))) || []),
    ...((pull !== null && (await unlessGone(listPosts(scope, pull.number, true)))) || []),
  ];
  const answered = posts.filter((post) => post.isAnswered).map(({ key }) => key);
  apply(context, GITHUB, id, { name: "caught_up", answered });
}

/** Long enough for a board that has the pull request, and gets webhooks, to show that it has heard. */
const OWNER_WAIT_MS = 5000;

/** For what was said on a pull request of the App's. */
export async function noticeUnknownPull(scope: RepoScope, number: number, posts: GitHubPost[]): Promise<void> {
  if (cardOf(scope.context, conversationIn(scope, number, true))) return;
  for (const { user, body, saidAt, isAnswered, key, version } of posts) {
    if (
      isAnswered ||
      seenVersion(scope, key) ||
      body === "" ||
      parseComment(body).commands.length > 0 ||
      !(await isWriter(scope, user))
    )
      continue;
    requestRead(scope, { read: "unknown pull", repoId: scope.repo.id, number, saidAt }, OWNER_WAIT_MS);
    // It may be another board's, which must not be contradicted at once.
    scope.context.store.posts.put({ repoId: scope.repo.id, key, version });
  }
}

/** People discuss proposed lessons among themselves, so only a mention is answered. */
async function explainLessonsPull(scope: RepoScope, number: number, saidAt: number): Promise<void> {
  const { context, repo } = scope;
  for (const post of await listPosts(scope, number, true)) {
    const isCall = post.saidAt >= saidAt && !post.isAnswered && mentionsAny(post.body, appNamesOf(context));
    if (!isCall || isPraise(post.body) || !(await isWriter(scope, post.user))) continue;
    const body = `No agent works on this pull request. Edit ${code(LESSONS_FILE)} on its branch, or close it.`;
    const said = { number, body, answers: [`${post.key}@${post.version}`] };
    enqueue(
      context,
      `${repo.id}#${number}`,
      { kind: "comment", repoId: repo.id, ...said },
      { key: `call:${post.key}` },
    );
  }
}

/** Nobody should wait in vain for an answer on a pull request of the App's that this board has no card for. */
export async function explainUnknownPull(scope: RepoScope, number: number, saidAt: number): Promise<void> {
  const { context, api, root, repo } = scope;
  const pull = await unlessGone(api.get<PullJson>(`${root}/pulls/${number}`));
  if (pull?.state !== "open" || !isApp(scope, pull.user)) return;
  if (isLessonsPull(scope, pull)) return explainLessonsPull(scope, number, saidAt);
  const comments = await api.list<CommentJson>(`${root}/issues/${number}/comments`);
  const isHeard = comments.some(({ user, updated_at }) => isApp(scope, user) && Date.parse(updated_at) >= saidAt);
  const isElsewhere = isOthers(scope, [pull, ...comments]);
  if (cardOf(context, conversationIn(scope, number, true)) || (isElsewhere && isHeard)) return;
  const adopt = "Comment `/kanban adopt`, and then say again what should change.";
  const body = isElsewhere
    ? `Another board opened this pull request, so this one leaves it alone. If that board is gone: ${adopt} The operator confirms it with \`kanbounce takeover\`.`
    : `The board has no card for this pull request, as after a restore. ${adopt}`;
  enqueue(
    context,
    `${repo.id}#${number}`,
    { kind: "comment", repoId: repo.id, number, body },
    { key: `unknown:${repo.id}#${number}` },
  );
}
