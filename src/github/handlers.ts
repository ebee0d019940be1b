import type { Probot } from "probot";
import { apply } from "../core/door/apply.js";
import { concernsBoard } from "../core/intake/pulls.js";
import { GITHUB } from "../core/model/actors.js";
import { pullOf, settingsOf } from "../core/rules/cards/lookups.js";
import { heedsCheck } from "../core/rules/feedback/head.js";
import { passMergeGroup } from "../core/rules/pulls/required-check.js";
import type { PullJson, RepoJson } from "./payloads.js";
import { requestRead } from "./read-requests.js";
import { onBranchMoved } from "./reading/branches.js";
import { readChecks, stateOf } from "./reading/checks.js";
import { factsOf, readPull, readPullJson } from "./reading/pulls.js";
import { scopeOfWebhook } from "./reading/repos.js";
import { readOtherPull } from "./reading/required-check.js";
import { conversationIn, type GitHubContext, isApp, type RepoScope } from "./scope.js";
import { onOpened } from "./timeline/calls.js";
import { type Act, onComment, onInline, onReview } from "./timeline/comment-hooks.js";
import { onIssueArrived, onIssueEdited, onIssueRemoved, onLabel, onTurning } from "./timeline/event-hooks.js";
import { type Happening, withHappening } from "./timeline/happenings.js";
import { adoptRedPulls } from "./timeline/unasked.js";
import { COMMAND_DISPATCH, onDispatch } from "./workflows/dispatch.js";
import { noticeProposal } from "./writing/lessons.js";

/** The events that have a handler. Others are acknowledged and not stored. */
export const EVENTS = new Set([
  "issues",
  "issue_comment",
  "pull_request",
  "pull_request_review",
  "pull_request_review_comment",
  "check_run",
  "status",
  "merge_group",
  "push",
  "repository",
  "repository_dispatch",
  "installation",
  "installation_repositories",
]);

const PULL_EVENTS = [
  "pull_request.opened",
  "pull_request.closed",
  "pull_request.reopened",
  "pull_request.edited",
  "pull_request.enqueued",
  "pull_request.dequeued",
  "pull_request.synchronize",
  "pull_request.converted_to_draft",
  "pull_request.ready_for_review",
] as const;

type Handle = (scope: RepoScope) => Promise<void>;

interface RepoEvent extends Happening {
  repository?: RepoJson;
  installation?: { id: number };
}

async function onPull(scope: RepoScope, pull: PullJson, { action, sender }: Act): Promise<void> {
  if (action === "edited" && isApp(scope, sender)) return;
  if (action === "opened") onOpened(scope, pull, true);
  if (action === "reopened") noticeProposal(scope, pull);
  const facts = factsOf(scope, pull);
  const mayBeReviewed = settingsOf(scope.context, scope.repo).review_pulls && !pull.draft;
  if (!mayBeReviewed && !concernsBoard(scope.context, scope.repo, facts)) return readOtherPull(scope, pull, facts);
  const before = scope.context.store.cards.byPull(scope.repo.id, pull.number);
  const stateBefore = scope.context.store.pulls.get(scope.repo.id, pull.number)?.state;
  await readPullJson(scope, pull.number, {
    queued: { enqueued: true, dequeued: false }[action],
    head: facts.head,
    pushedBy: action === "synchronize" ? sender?.login : undefined,
  });
  if ((action === "closed" && !pull.merged_at) || action === "reopened")
    await onTurning(scope, conversationIn(scope, pull.number, true), pull, sender);
  const card = scope.context.store.cards.byPull(scope.repo.id, pull.number);
  if (card && sender?.type === "User") apply(scope.context, GITHUB, card.id, { name: "person_seen" });
  // A check went unheeded if it ended while the pull request was closed, or on a commit that the board did not know.
  const isNews =
    card?.head !== before?.head ||
    card?.base !== before?.base ||
    (card && pullOf(scope.context, card)?.state) !== stateBefore ||
    action === "reopened";
  if (card && isNews && !isApp(scope, sender)) await readChecks(scope, card);
}

async function onCheck(
  scope: RepoScope,
  sha: string,
  name: string,
  conclusion: string | null,
  pulls: number[],
): Promise<void> {
  const { cards } = scope.context.store;
  const state = stateOf(conclusion);
  // A check can finish before the board knows its commit.
  for (const number of state === "failed" ? pulls : []) {
    if (cards.byPull(scope.repo.id, number)?.head !== sha) await readPull(scope, number);
  }
  if (state === "failed") await adoptRedPulls(scope, sha);
  for (const card of cards.at(scope.repo.id, sha)) {
    if (heedsCheck(scope.context, card, { name, state })) await readChecks(scope, card);
    else if (conclusion === "success")
      apply(scope.context, GITHUB, card.id, { name: "check_passed", head: sha, check: name });
  }
}

/** The Probot app. `arrivalOf` says when a delivery reached the inbox. */
export function registerHandlers(app: Probot, github: GitHubContext, arrivalOf: (deliveryId: string) => number): void {
  async function inRepo(id: string, event: RepoEvent, handle: Handle): Promise<void> {
    const { repository, installation } = event;
    const scope =
      repository && installation && (await scopeOfWebhook(github, repository, installation.id, arrivalOf(id)));
    if (scope) await handle(withHappening(scope, event));
  }

  app.on("issues.opened", ({ id, payload }) =>
    inRepo(id, payload, async (scope) => {
      if (payload.changes?.old_repository) await onIssueArrived(scope, payload.issue);
      onOpened(scope, payload.issue, false);
    }),
  );
  app.on("issues.labeled", ({ id, payload }) =>
    inRepo(id, payload, (scope) =>
      onLabel(
        scope,
        conversationIn(scope, payload.issue.number, false),
        payload.issue,
        payload.label?.name,
        payload.sender,
      ),
    ),
  );
  app.on("issues.edited", ({ id, payload: { changes, ...payload } }) => {
    const from = {
      ...(changes.title && { title: changes.title.from }),
      ...(changes.body && { body: changes.body.from }),
    };
    return inRepo(id, payload, (scope) => onIssueEdited(scope, payload.issue, payload.sender, from));
  });
  app.on(["issues.closed", "issues.reopened"], ({ id, payload }) =>
    inRepo(id, payload, (scope) =>
      onTurning(scope, conversationIn(scope, payload.issue.number, false), payload.issue, payload.sender),
    ),
  );
  app.on(["issues.deleted", "issues.transferred"], ({ id, payload }) =>
    inRepo(id, payload, (scope) => onIssueRemoved(scope, payload.issue.number, payload.action)),
  );
  app.on(["issue_comment.created", "issue_comment.edited", "issue_comment.deleted"], ({ id, payload }) =>
    inRepo(id, payload, (scope) => onComment(scope, payload, payload.issue, payload.comment)),
  );
  app.on("pull_request_review", ({ id, payload }) =>
    inRepo(id, payload, (scope) => onReview(scope, payload, payload.pull_request, payload.review)),
  );
  app.on("pull_request_review_comment", ({ id, payload }) =>
    inRepo(id, payload, (scope) => onInline(scope, payload, payload.pull_request, payload.comment)),
  );
  app.on("pull_request.labeled", ({ id, payload }) =>
    inRepo(id, payload, (scope) =>
      onLabel(
        scope,
        conversationIn(scope, payload.number, true),
        payload.pull_request,
        payload.label?.name,
        payload.sender,
      ),
    ),
  );
  app.on([...PULL_EVENTS], ({ id, payload }) =>
    inRepo(id, payload, (scope) => onPull(scope, payload.pull_request, payload)),
  );
  app.on(["check_run.created", "check_run.completed"], ({ id, payload }) => {
    const { app: maker, head_sha, name, conclusion, status, pull_requests } = payload.check_run;
    if (maker?.id === github.appId) return;
    const pulls = pull_requests.map(({ number }) => number);
    return inRepo(id, payload, (scope) => onCheck(scope, head_sha, name, conclusion ?? status, pulls));
  });
  app.on("status", ({ id, payload }) =>
    inRepo(id, payload, (scope) => onCheck(scope, payload.sha, payload.context, payload.state, [])),
  );
  app.on("merge_group.checks_requested", ({ id, payload }) =>
    inRepo(id, payload, async (scope) => passMergeGroup(scope.context, scope.repo, payload.merge_group.head_sha)),
  );
  app.on("push", ({ id, payload }) =>
    inRepo(id, payload, (scope) => onBranchMoved(scope, payload.ref.replace(/^refs\/heads\//, ""))),
  );
  app.on("repository_dispatch", ({ id, payload }) => {
    if (payload.action !== COMMAND_DISPATCH) return;
    return inRepo(id, payload, (scope) => onDispatch(scope, id, payload.sender, payload.client_payload));
  });
  app.on(["repository", "installation", "installation_repositories"], () =>
    requestRead(github, { read: "installations" }),
  );
}
