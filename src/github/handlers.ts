import type { Probot } from "probot";
import { notePerson } from "../core/attendance.js";
import { editCard } from "../core/edit.js";
import { checksOf, pendingChecks } from "../core/pulls/readiness.js";
import { type Hub, isApp, type Visit } from "./hub.js";
import type { IssueJson, PullJson, RepoJson, User } from "./payloads.js";
import { onBranchMoved } from "./reading/branches.js";
import { readChecks, stateOf } from "./reading/checks.js";
import { type Act, onComment, onInline, onReview } from "./reading/comments.js";
import { onIssueClosed, onLabel } from "./reading/issues.js";
import { concernsBoard, readPull } from "./reading/pulls.js";
import { visitFor } from "./reading/repos.js";
import { vouchForMergeGroup, vouchForPull } from "./reading/vouching.js";
import { remind } from "./reminders.js";
import { COMMAND_DISPATCH, onDispatch } from "./workflows/dispatch.js";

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

type Handle = (here: Visit) => Promise<void>;

interface RepoEvent {
  repository?: RepoJson;
  installation?: { id: number };
}

async function onClosing(here: Visit, number: number, by: User): Promise<void> {
  if (!here.context.store.cards.byIssue(here.repo.id, number)) return;
  // It may have been reopened since.
  const issue = await here.api.get<IssueJson>(`${here.root}/issues/${number}`);
  if (issue.state === "closed") await onIssueClosed(here, issue, by);
}

async function onPull(here: Visit, pull: PullJson, { action, sender }: Act): Promise<void> {
  if (action === "edited" && isApp(here, sender)) return;
  if (!concernsBoard(here, pull)) return vouchForPull(here, pull);
  const before = here.context.store.cards.byPull(here.repo.id, pull.number);
  const card = await readPull(here, pull.number, { queued: { enqueued: true, dequeued: false }[action] });
  if (card && sender?.type === "User") editCard(here.context, card.id, (current) => notePerson(here.context, current));
  // A check went unheeded if it ended while the pull request was closed, or on a commit that the board did not know.
  const isNews =
    card?.head !== before?.head || card?.base !== before?.base || card?.pull?.state !== before?.pull?.state;
  if (card && isNews && !isApp(here, sender)) await readChecks(here, card);
}

async function onCheck(
  here: Visit,
  sha: string,
  name: string,
  conclusion: string | null,
  pulls: number[],
): Promise<void> {
  const { cards } = here.context.store;
  const state = stateOf(conclusion);
  // A check can finish before the board has heard of its commit.
  for (const number of state === "failed" ? pulls : []) {
    if (cards.byPull(here.repo.id, number)?.head !== sha) await readPull(here, number);
  }
  for (const card of cards.unfinishedAt(here.repo.id, sha)) {
    const { failed, inherited } = checksOf(card);
    const awaited = failed.length + inherited.length > 0 || pendingChecks(here.context, card).includes(name);
    if (state === "failed" || (state === "passed" && awaited)) await readChecks(here, card);
  }
}

/** The Probot app. A payload has only the fields that slim.ts keeps. `arrivalOf` says when it reached the inbox. */
export function registerHandlers(app: Probot, hub: Hub, arrivalOf: (deliveryId: string) => number): void {
  async function inRepo(id: string, { repository, installation }: RepoEvent, handle: Handle): Promise<void> {
    const here = repository && installation && (await visitFor(hub, repository, installation.id, arrivalOf(id)));
    if (here) await handle(here);
  }

  app.on("issues.labeled", ({ id, payload }) =>
    inRepo(id, payload, (here) => onLabel(here, payload.issue, payload.label?.name, payload.sender)),
  );
  app.on("issues.closed", ({ id, payload }) =>
    inRepo(id, payload, (here) => onClosing(here, payload.issue.number, payload.sender)),
  );
  app.on(["issue_comment.created", "issue_comment.edited", "issue_comment.deleted"], ({ id, payload }) =>
    inRepo(id, payload, (here) => onComment(here, payload, payload.issue, payload.comment)),
  );
  app.on("pull_request_review", ({ id, payload }) =>
    inRepo(id, payload, (here) => onReview(here, payload, payload.pull_request, payload.review)),
  );
  app.on("pull_request_review_comment", ({ id, payload }) =>
    inRepo(id, payload, (here) => onInline(here, payload, payload.pull_request, payload.comment)),
  );
  app.on([...PULL_EVENTS], ({ id, payload }) =>
    inRepo(id, payload, (here) => onPull(here, payload.pull_request, payload)),
  );
  app.on("check_run.completed", ({ id, payload }) => {
    const { app: maker, head_sha, name, conclusion, pull_requests } = payload.check_run;
    if (maker?.id === hub.appId) return;
    const pulls = pull_requests.map(({ number }) => number);
    return inRepo(id, payload, (here) => onCheck(here, head_sha, name, conclusion, pulls));
  });
  app.on("status", ({ id, payload }) =>
    inRepo(id, payload, (here) => onCheck(here, payload.sha, payload.context, payload.state, [])),
  );
  app.on("merge_group.checks_requested", ({ id, payload }) =>
    inRepo(id, payload, async (here) => vouchForMergeGroup(here, payload.merge_group.head_sha)),
  );
  app.on("push", ({ id, payload }) =>
    inRepo(id, payload, (here) => onBranchMoved(here, payload.ref.replace(/^refs\/heads\//, ""))),
  );
  app.on("repository_dispatch", ({ id, payload }) => {
    if (payload.action !== COMMAND_DISPATCH) return;
    return inRepo(id, payload, (here) => onDispatch(here, id, payload.sender, payload.client_payload));
  });
  app.on(["repository", "installation", "installation_repositories"], () => remind(hub, { read: "installations" }));
}
