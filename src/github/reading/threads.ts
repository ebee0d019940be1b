import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import { findingThreads } from "../../core/rules/evidence/findings.js";
import { isBot } from "../../core/text/bots.js";
import { isStorageFault } from "../../core/tools/errors.js";
import { isTransient } from "../client/errors.js";
import type { RepoScope } from "../scope.js";
import { isWriter } from "./access.js";

const THREADS = `query ($owner: String!, $name: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviewThreads(first: 100, after: $cursor) {
    pageInfo { hasNextPage endCursor }
    nodes { id isResolved resolvedBy { login } comments(first: 1) { nodes { fullDatabaseId } } }
  } } }
}`;

interface Threads {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: {
    id: string;
    isResolved: boolean;
    resolvedBy: { login: string } | null;
    comments: { nodes: { fullDatabaseId: string }[] };
  }[];
}

interface Thread {
  id: string;
  isResolved: boolean;
  resolvedBy: string | undefined;
  firstCommentId: number;
}

/** A pull request's review threads, of which REST says nothing. */
export async function* threadsOf({ api, repo }: RepoScope, number: number): AsyncGenerator<Thread> {
  const [owner, name] = repo.fullName.split("/");
  let cursor: string | null = null;
  do {
    const data: { repository: { pullRequest: { reviewThreads: Threads } } } = await api.graphql(THREADS, {
      owner,
      name,
      number,
      cursor,
    });
    const { nodes, pageInfo } = data.repository.pullRequest.reviewThreads;
    for (const { id, isResolved, resolvedBy, comments } of nodes)
      yield {
        id,
        isResolved,
        resolvedBy: resolvedBy?.login,
        firstCommentId: Number(comments.nodes[0]?.fullDatabaseId),
      };
    cursor = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (cursor !== null);
}

/** GraphQL may name an App without its `[bot]`. */
export const isPersonsLogin = ({ slug }: RepoScope, login: string | undefined): login is string =>
  login !== undefined && !isBot(login) && login !== slug;

export async function listThreads(scope: RepoScope, number: number): Promise<Thread[]> {
  const threads = [];
  for await (const thread of threadsOf(scope, number)) threads.push(thread);
  return threads;
}

/** A pull request's author can resolve its threads with no write access, and so can an App. */
async function resolvedByWriters(
  scope: RepoScope,
  listing: Promise<Thread[]>,
  ids: Set<number>,
): Promise<{ id: number; by: string }[]> {
  const threads = [];
  for (const { firstCommentId: id, isResolved, resolvedBy: by } of await listing) {
    if (ids.has(id) && isResolved && isPersonsLogin(scope, by) && (await isWriter(scope, { login: by })))
      threads.push({ id, by });
  }
  return threads;
}

/** Ends the findings whose thread a writer has resolved. Where GitHub refuses to say, they go on standing. */
export async function readFindingThreads(scope: RepoScope, card: Card | undefined, list = listThreads): Promise<void> {
  const postings = card ? findingThreads(scope.context, card) : [];
  const ids = new Set(postings.map(({ id }) => id));
  for (const number of new Set(postings.map((posting) => posting.number))) {
    const threads = await resolvedByWriters(scope, list(scope, number), ids).catch((error: unknown) =>
      isTransient(error) || isStorageFault(error) ? Promise.reject(error) : [],
    );
    if (card && threads.length > 0) apply(scope.context, GITHUB, card.id, { name: "threads_read", threads });
  }
}
