import type { Handler } from "hono";
import { z } from "zod";
import type { InlineComment, Issue, Json } from "../model.js";
import type { StandInRepository } from "../repository/index.js";
import { type Env, input, type Services } from "./context.js";

const operation = z.object({
  query: z.string(),
  variables: z
    .object({
      owner: z.string(),
      name: z.string(),
      number: z.int(),
      cursor: z.string().nullable(),
      id: z.string(),
      threadId: z.string(),
      pullRequestId: z.string(),
    })
    .partial()
    .default({}),
});

function threadId(root: InlineComment): string {
  return `PRRT_${root.id}`;
}

function threadJson(repo: StandInRepository, root: InlineComment): Json {
  const comments = repo.inlineComments.filter((comment) => comment === root || comment.inReplyTo === root.id);
  return {
    id: threadId(root),
    isResolved: repo.resolvedThreads.has(root.id),
    resolvedBy: repo.resolvedThreads.has(root.id)
      ? { login: repo.resolvers.get(root.id) ?? repo.site.app.botLogin }
      : null,
    // GraphQL sends a BigInt as a string.
    comments: { nodes: comments.map((comment) => ({ fullDatabaseId: String(comment.id) })) },
  };
}

function failure(type: string, message: string): Json {
  return { data: null, errors: [{ type, message }] };
}

function reviewThreads(repo: StandInRepository, number: number, size: number, cursor: number): Json {
  const roots = repo.inlineComments.filter((comment) => comment.number === number && !comment.inReplyTo);
  const nodes = roots.slice(cursor, cursor + size).map((root) => threadJson(repo, root));
  const end = cursor + nodes.length;
  return { nodes, pageInfo: { hasNextPage: end < roots.length, endCursor: nodes.length > 0 ? String(end) : null } };
}

function changePull(repos: StandInRepository[], mutation: string, nodeId: string | undefined): Json {
  for (const repo of repos) {
    const pull = repo.pulls.find(({ id }) => `PR_${id}` === nodeId);
    if (!pull) continue;
    const bot = repo.site.app.botLogin;
    if (mutation === "markPullRequestReadyForReview") repo.setDraft(bot, pull.number, false);
    else repo.setAutoMerge(bot, pull.number, false);
    return { data: { [mutation]: { clientMutationId: null } } };
  }
  return failure("NOT_FOUND", `Could not resolve to a node with the global id of '${nodeId}'`);
}

/** GraphQL names a bot without its suffix. */
function actorJson(login: string | undefined): Json | null {
  return login ? { login: login.replace("[bot]", ""), type: login.endsWith("[bot]") ? "Bot" : "User" } : null;
}

function editorOf(repos: StandInRepository[], nodeId: string | undefined): Json {
  for (const { comments, inlineComments, reviews, editors, issues, pulls } of repos) {
    const issue = issues.find(({ id }) => `I_${id}` === nodeId) ?? pulls.find(({ id }) => `PR_${id}` === nodeId);
    if (issue)
      return { data: { node: { author: actorJson(issue.author), editor: actorJson(issue.edits?.at(-1)?.by) } } };
    const post = [...comments, ...inlineComments, ...reviews].find(({ id }) => `POST_${id}` === nodeId);
    if (post) return { data: { node: { author: actorJson(post.author), editor: actorJson(editors.get(post.id)) } } };
  }
  return failure("NOT_FOUND", `Could not resolve to a node with the global id of '${nodeId}'`);
}

/** Newest first. Once there is an edit, the original is listed too. */
function contentEdits({ author, createdAt, edits }: Issue): Json {
  const all = edits ? [{ by: author, at: createdAt }, ...edits] : [];
  return { nodes: all.map(({ by, at }) => ({ editedAt: at, editor: actorJson(by) })).reverse() };
}

/** No GraphQL engine: it knows a few operations by name, and answers each in one fixed shape. */
export function graphql({ access, directory }: Services): Handler<Env> {
  return async (c) => {
    const { query, variables } = await input(c, operation);
    const { grant } = c.var;
    const [onThread, undoes] = /\b(un)?resolveReviewThread\b/.exec(query) ?? [];
    if (onThread) {
      for (const repo of directory.repositories.values()) {
        const root = repo.inlineComments.find((each) => !each.inReplyTo && threadId(each) === variables.threadId);
        if (!root || !access.reaches(grant, repo)) continue;
        repo.resolvedThreads[undoes ? "delete" : "add"](root.id);
        if (undoes) repo.resolvers.delete(root.id);
        return c.json({ data: { [onThread]: { thread: threadJson(repo, root) } } });
      }
      return c.json(failure("NOT_FOUND", `Could not resolve to a node with the global id of '${variables.threadId}'`));
    }
    const mutation = /\b(?:markPullRequestReadyForReview|disablePullRequestAutoMerge)\b/.exec(query)?.[0];
    const reached = [...directory.repositories.values()].filter((repo) => access.reaches(grant, repo));
    if (mutation) return c.json(changePull(reached, mutation, variables.pullRequestId));
    const repo = directory.find(`${variables.owner}/${variables.name}`);
    if (/\buserContentEdits\b/.test(query) && repo && access.reaches(grant, repo)) {
      const userContentEdits = contentEdits(repo.issue(variables.number ?? 0));
      return c.json({ data: { repository: { issue: { userContentEdits } } } });
    }
    if (/\beditor\b/.test(query)) return c.json(editorOf(reached, variables.id));
    if (/\bisInMergeQueue\b/.test(query) && repo && access.reaches(grant, repo)) {
      const isInMergeQueue = repo.pull(variables.number ?? 0).mergeGroup !== null;
      return c.json({ data: { repository: { pullRequest: { isInMergeQueue } } } });
    }
    if (/\btotalCount\b/.test(query) && repo && access.reaches(grant, repo)) {
      const totalCount = repo.reviews.filter(
        ({ number, state }) => number === variables.number && state !== "pending",
      ).length;
      return c.json({ data: { repository: { pullRequest: { reviews: { totalCount } } } } });
    }
    if (/\blastEditedAt\b/.test(query) && repo && access.reaches(grant, repo)) {
      return c.json({ data: { repository: { issue: { lastEditedAt: repo.issue(variables.number ?? 0).editedAt } } } });
    }
    const size = Number(/\breviewThreads\s*\([^)]*\bfirst:\s*(\d+)/.exec(query)?.[1]);
    if (!(size <= 100)) {
      return c.json(
        failure("UNSUPPORTED", "The stand-in knows reviewThreads(first: 1 to 100) and resolveReviewThread"),
      );
    }
    const pull = repo?.pulls.find(({ number }) => number === variables.number);
    if (!repo || !pull || !access.reaches(grant, repo)) {
      return c.json(failure("NOT_FOUND", "Could not resolve to a PullRequest"));
    }
    const threads = reviewThreads(repo, pull.number, size, Number(variables.cursor ?? 0));
    return c.json({ data: { repository: { pullRequest: { reviewThreads: threads } } } });
  };
}
