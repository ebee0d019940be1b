/** The JSON of REST answers and webhooks, cut down to the fields that an App reads. */
import {
  type CheckRun,
  type Comment,
  type CommitStatus,
  type InlineComment,
  type Installation,
  type Issue,
  type IssueEvent,
  isPull,
  type Json,
  type Pull,
  REACTIONS,
  type Reaction,
  type Review,
  type WorkflowRun,
  type Written,
} from "./model.js";
import type { RepositoryState as Repo } from "./repository/state.js";
import type { Site } from "./site.js";

export function userJson(site: Site, login: string, type = login.endsWith("[bot]") ? "Bot" : "User"): Json {
  return { id: site.idOf("account", login), login, type };
}

export function installationJson(site: Site, installation: Installation): Json {
  return {
    id: installation.id,
    app_id: site.app.id,
    app_slug: site.app.slug,
    account: userJson(site, installation.account, "Organization"),
    repository_selection: "selected",
    permissions: site.app.permissions,
    events: site.app.events,
    suspended_at: installation.suspendedAt,
  };
}

export function repositoryStub(repo: Repo): Json {
  return { id: repo.id, name: repo.name, full_name: repo.fullName, private: !repo.isPublic };
}

export function repositoryJson(repo: Repo): Json {
  return {
    ...repositoryStub(repo),
    owner: userJson(repo.site, repo.owner, "Organization"),
    fork: false,
    archived: repo.archived,
    default_branch: repo.defaultBranch,
    pushed_at: repo.pushedAt,
    url: repo.apiUrl,
    html_url: repo.url,
    clone_url: `${repo.url}.git`,
  };
}

/** Misleading on purpose, as it can be on GitHub: a reader is a MEMBER, and a private member who writes is not. */
function authorJson(repo: Repo, login: string): Json {
  const role = repo.roleOf(login);
  const association = role === "write" ? "CONTRIBUTOR" : "MEMBER";
  return { user: userJson(repo.site, login), author_association: role ? association : "NONE" };
}

function writtenJson(repo: Repo, { id, author, createdAt, updatedAt }: Written): Json {
  return { id, ...authorJson(repo, author), created_at: createdAt, updated_at: updatedAt };
}

function reactionCounts(repo: Repo, { id }: Written): Json {
  const given = repo.reactions.filter(({ subjectId }) => subjectId === id);
  const counts = REACTIONS.map((name) => [name, given.filter(({ content }) => content === name).length]);
  return { total_count: given.length, ...Object.fromEntries(counts) };
}

export const reactionJson = (repo: Repo, { id, content, author, createdAt }: Reaction): Json => ({
  id,
  content,
  user: userJson(repo.site, author),
  created_at: createdAt,
});

export function labelJson(repo: Repo, name: string): Json {
  return { id: repo.site.idOf(`label of ${repo.id}`, name), name };
}

function topicJson(repo: Repo, issue: Issue): Json {
  return {
    ...writtenJson(repo, issue),
    number: issue.number,
    title: issue.title,
    body: issue.body,
    state: issue.state,
    locked: issue.locked,
    labels: issue.labels.map((name) => labelJson(repo, name)),
    closed_at: issue.closedAt,
    html_url: repo.urlOf(issue.number),
  };
}

export function issueJson(repo: Repo, issue: Issue): Json {
  return {
    ...topicJson(repo, issue),
    node_id: `${isPull(issue) ? "PR" : "I"}_${issue.id}`,
    url: `${repo.apiUrl}/issues/${issue.number}`,
    repository_url: repo.apiUrl,
    state_reason: issue.stateReason,
    comments: repo.comments.filter(({ number }) => number === issue.number).length,
    ...(isPull(issue) && {
      draft: issue.draft,
      pull_request: {
        url: `${repo.apiUrl}/pulls/${issue.number}`,
        html_url: repo.urlOf(issue.number),
        merged_at: issue.merge?.at ?? null,
      },
    }),
  };
}

export function eventJson(repo: Repo, { id, event, actor, createdAt, label, rename, source }: IssueEvent): Json {
  const common = { event, actor: userJson(repo.site, actor), created_at: createdAt };
  if (source === undefined) return { id, ...common, commit_id: null, label: label && { name: label }, rename };
  const issue = { ...issueJson(repo, repo.issue(source)), repository: repositoryJson(repo) };
  return { ...common, source: { type: "issue", issue } };
}

function forkJson(repo: Repo, owner: string): Json {
  const fullName = `${owner}/${repo.name}`;
  const id = repo.site.idOf(`fork of ${repo.id}`, owner);
  return { id, name: repo.name, full_name: fullName, owner: userJson(repo.site, owner), fork: true };
}

/** A pull request as lists and review webhooks show it: without `merged` or `mergeable`. */
export function pullSummaryJson(repo: Repo, pull: Pull): Json {
  const home = repositoryJson(repo);
  return {
    ...topicJson(repo, pull),
    url: `${repo.apiUrl}/pulls/${pull.number}`,
    node_id: `PR_${pull.id}`,
    draft: pull.draft,
    auto_merge: pull.autoMergeBy && { enabled_by: userJson(repo.site, pull.autoMergeBy), merge_method: "merge" },
    merged_at: pull.merge?.at ?? null,
    merge_commit_sha: pull.merge?.sha ?? null,
    requested_reviewers: pull.requestedReviewers.map((login) => userJson(repo.site, login)),
    head: {
      label: `${pull.fork ?? repo.owner}:${pull.head}`,
      ref: pull.head,
      sha: pull.headSha,
      repo: pull.fork ? forkJson(repo, pull.fork) : home,
    },
    base: { label: `${repo.owner}:${pull.base}`, ref: pull.base, sha: pull.baseSha, repo: home },
  };
}

export function pullJson(repo: Repo, pull: Pull, mergeable: boolean | null = null): Json {
  const known = mergeable ? "clean" : "dirty";
  return {
    ...pullSummaryJson(repo, pull),
    merged: pull.merge !== null,
    merged_by: pull.merge && userJson(repo.site, pull.merge.by),
    mergeable,
    mergeable_state: mergeable === null ? "unknown" : known,
    review_comments: repo.inlineComments.filter(({ number }) => number === pull.number).length,
  };
}

export function commentJson(repo: Repo, comment: Comment): Json {
  const { app } = repo.site;
  return {
    ...writtenJson(repo, comment),
    node_id: `POST_${comment.id}`,
    body: comment.body,
    reactions: reactionCounts(repo, comment),
    html_url: `${repo.urlOf(comment.number)}#issuecomment-${comment.id}`,
    issue_url: `${repo.apiUrl}/issues/${comment.number}`,
    performed_via_github_app: comment.author === app.botLogin ? { id: app.id, slug: app.slug } : null,
  };
}

export function reviewJson(repo: Repo, review: Review, via: "rest" | "webhook"): Json {
  return {
    id: review.id,
    node_id: `POST_${review.id}`,
    ...authorJson(repo, review.author),
    state: via === "rest" ? review.state.toUpperCase() : review.state,
    body: via === "rest" ? (review.body ?? "") : review.body,
    commit_id: review.commitId,
    submitted_at: review.submittedAt ?? undefined,
    html_url: `${repo.urlOf(review.number)}#pullrequestreview-${review.id}`,
    pull_request_url: `${repo.apiUrl}/pulls/${review.number}`,
  };
}

export function inlineJson(repo: Repo, comment: InlineComment): Json {
  return {
    ...writtenJson(repo, comment),
    node_id: `POST_${comment.id}`,
    body: comment.body,
    reactions: reactionCounts(repo, comment),
    pull_request_review_id: comment.reviewId,
    in_reply_to_id: comment.inReplyTo ?? undefined,
    subject_type: comment.originalLine === null ? "file" : "line",
    path: comment.path,
    side: comment.side,
    line: comment.line,
    start_side: comment.originalStartLine === null ? null : comment.side,
    start_line: comment.startLine,
    original_line: comment.originalLine ?? undefined,
    original_start_line: comment.originalStartLine,
    commit_id: comment.commitId,
    original_commit_id: comment.originalCommitId,
    diff_hunk: comment.diffHunk,
    html_url: `${repo.urlOf(comment.number)}#discussion_r${comment.id}`,
    pull_request_url: `${repo.apiUrl}/pulls/${comment.number}`,
  };
}

export function checkRunJson(repo: Repo, run: CheckRun): Json {
  const { site } = repo;
  const pulls = repo.pulls.filter((pull) => pull.state === "open" && !pull.fork && pull.headSha === run.sha);
  return {
    id: run.id,
    name: run.name,
    head_sha: run.sha,
    check_suite: { id: run.suiteId },
    status: run.status,
    conclusion: run.conclusion,
    external_id: run.externalId,
    started_at: run.startedAt,
    completed_at: run.completedAt,
    html_url: `${repo.url}/runs/${run.id}`,
    details_url: run.detailsUrl,
    output: { title: run.title, summary: run.summary, text: run.text, annotations_count: run.annotations.length },
    app: { id: run.app === site.app.slug ? site.app.id : site.idOf("app", run.app), slug: run.app },
    pull_requests: pulls.map((pull) => ({
      number: pull.number,
      head: { ref: pull.head, sha: pull.headSha },
      base: { ref: pull.base, sha: pull.baseSha },
    })),
  };
}

export function workflowRunJson(repo: Repo, run: WorkflowRun): Json {
  const jobs = new Map(repo.checkRuns.filter(({ suiteId }) => suiteId === run.suiteId).map((job) => [job.name, job]));
  const ends = [...jobs.values()].map(({ conclusion }) => conclusion);
  const hasEnded = ends.length > 0 && !ends.includes(null);
  const worst = ["failure", "cancelled"].find((end) => ends.includes(end)) ?? "success";
  const conclusion = run.conclusion ?? (hasEnded ? worst : null);
  return {
    id: run.id,
    name: run.name,
    workflow_id: repo.site.idOf(`workflow of ${repo.id}`, run.name),
    check_suite_id: run.suiteId,
    event: run.event,
    head_sha: run.sha,
    status: conclusion ? "completed" : ends.length > 0 ? "in_progress" : "queued",
    conclusion,
    created_at: run.createdAt,
    html_url: `${repo.url}/actions/runs/${run.id}`,
  };
}

export function statusJson(status: CommitStatus): Json {
  const { id, context, state, description, targetUrl, createdAt, updatedAt } = status;
  return { id, context, state, description, target_url: targetUrl, created_at: createdAt, updated_at: updatedAt };
}
