import type { RepoScope } from "../scope.js";

const THREADS = `query ($owner: String!, $name: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviewThreads(first: 100, after: $cursor) {
    pageInfo { hasNextPage endCursor }
    nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
  } } }
}`;

interface Threads {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: { id: string; isResolved: boolean; comments: { nodes: { fullDatabaseId: string }[] } }[];
}

/** A pull request's review threads, of which REST says nothing. */
export async function* threadsOf(
  { api, repo }: RepoScope,
  number: number,
): AsyncGenerator<{ id: string; isResolved: boolean; firstCommentId: number }> {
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
    for (const { id, isResolved, comments } of nodes)
      yield { id, isResolved, firstCommentId: Number(comments.nodes[0]?.fullDatabaseId) };
    cursor = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (cursor !== null);
}
