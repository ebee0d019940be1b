import { apply } from "../core/door/apply.js";
import { inspectHead } from "../core/door/inspection.js";
import { delayPublishing, finishPublishing, finishRun } from "../core/door/run-reports.js";
import { settleMentions } from "../core/intake/pulls.js";
import { GITHUB } from "../core/model/actors.js";
import type { Card } from "../core/model/card.js";
import { type CardMessage, type OutboxMessage, trackOf, type Write } from "../core/model/outbox.js";
import type { Context } from "../core/ports/context.js";
import type { Entry } from "../core/ports/queue.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { enqueue, notify } from "../core/rules/cards/messages.js";
import { isServed, ownerOf } from "../core/rules/repos/owners.js";
import { awaitJob, beginDispatch, JOB_EVENT } from "../core/rules/runs/remote.js";
import { findPullUrls } from "../core/text/pull-urls.js";
import { messageOf } from "../core/tools/errors.js";
import { admit, learnApp } from "./accounts.js";
import { NotYet, retried, saysArchived, statusOf, unless } from "./client/errors.js";
import { branchOf } from "./origin/branch.js";
import { settleOwnership } from "./ownership.js";
import { requestRead } from "./read-requests.js";
import { readPull } from "./reading/pulls.js";
import { findServedRepo } from "./reading/repos.js";
import { readIssueState } from "./reconcile/conversation.js";
import { atUrgency, type GitHubContext, type RepoScope, scopeOf } from "./scope.js";
import type { Job } from "./worker.js";
import {
  wordAnswers,
  wordAttention,
  wordCaution,
  wordNothingToDo,
  wordOvertaken,
  wordQuestion,
} from "./writing/answers.js";
import { postFindings } from "./writing/findings.js";
import { postLesson, refreshLessons, tellOfLesson } from "./writing/lessons.js";
import { despiteLock } from "./writing/locks.js";
import { closeIssue, openStepIssue, wordPlan } from "./writing/plans.js";
import { publish, unshow } from "./writing/publish.js";
import { markReady, turnOffAutoMerge, warnOfAutoMerge } from "./writing/pull-state.js";
import { wordReply, wordUnanswered, wordWait } from "./writing/questions.js";
import { wordReplacement } from "./writing/replacement.js";
import { restackCard } from "./writing/stacks.js";
import { postStatus, updateIfHolder } from "./writing/status.js";
import { findThreads, resolveFindingThreads } from "./writing/threads.js";
import { claimTick } from "./writing/ticks.js";
import { type Attempt, sendWrite } from "./writing/writes.js";

const URGENCY = { work: "urgent", talk: "urgent", events: "urgent", status: "status", extras: "extras" } as const;

/** Asks whether a mentioned pull request is open. One on another GitHub cannot be asked about, and goes on holding. */
async function lookUp(github: GitHubContext, url: string): Promise<void> {
  const [address] = findPullUrls(url);
  if (!address || address.host !== new URL(github.webUrl).host) return;
  await learnApp(github);
  const known = github.context.store.repos.byName(address.repo);
  const repo = known && isServed(github.context, known) ? known : await findServedRepo(github, address.repo);
  if (!repo?.installed) return settleMentions(github.context, url, false);
  await readPull(await scopeOf(github, repo), address.number);
}

/** A repeat after a crash starts a second job, whose claim is refused. */
async function startJob({ context, api, root, slug }: RepoScope, runId: number): Promise<void> {
  const ticket = beginDispatch(context, runId, `${slug}[bot]`);
  if (ticket === null) return;
  await api.send("POST", `${root}/dispatches`, { event_type: JOB_EVENT, client_payload: { run: ticket } });
  awaitJob(context, runId);
}

/** Does what a message asks, or returns the plain writes that will. */
async function translate(scope: RepoScope, card: Card, message: CardMessage, attempt: Attempt): Promise<Write[]> {
  // The card may have lost its pull request while the message waited.
  const pullPath = card.pullNumber !== null && `${scope.root}/pulls/${card.pullNumber}`;
  switch (message.kind) {
    case "answers":
      return wordAnswers(scope, card, message);
    case "attention":
      return (card.kind === "question" ? wordWait : wordAttention)(scope, card, message);
    case "reply_due":
      return wordReply(scope, card, message);
    case "unanswered":
      return wordUnanswered(scope, card, message);
    case "caution":
      return wordCaution(scope, card);
    case "plan":
      return wordPlan(scope, card, message.runId);
    case "nothing_to_do":
      return wordNothingToDo(card, message.reason);
    case "step_issue":
      await openStepIssue(scope, card, attempt.begun);
      break;
    case "close_issue":
      await closeIssue(scope, card);
      break;
    case "restack":
      await restackCard(scope, card);
      break;
    case "replaced":
      return wordReplacement(scope, card, message);
    case "ownership":
      await settleOwnership(scope, card, message, attempt.begun);
      break;
    case "question":
      return wordQuestion(scope, card, message);
    case "overtaken":
      return wordOvertaken(scope, card, message.feedbackIds);
    case "publish":
      await publish(scope, message.runId, attempt);
      break;
    case "unshow":
      await unshow(scope, card);
      break;
    case "auto_merge_off":
      if (pullPath) await turnOffAutoMerge(scope, card, await scope.api.get(pullPath), message.runId);
      break;
    case "job":
      await startJob(scope, message.runId);
      break;
    case "findings":
      await postFindings(scope, card, message.runId, attempt);
      break;
    case "findings_ended":
      await resolveFindingThreads(scope, message.findingIds);
      break;
    case "find_threads":
      await findThreads(scope, card);
      break;
    case "inspect":
      await retried(
        inspectHead(scope.context, card.id, (order) => scope.pusher.inspect(branchOf(scope, card), order)),
        "Reading the change",
      );
      break;
    case "status_due":
      notify(scope.context, card, { kind: "status" });
      break;
    case "status":
      await postStatus(scope, card, attempt.begun);
      break;
    case "last_status":
      await updateIfHolder(scope, card.id, message.number, attempt.begun);
      break;
    case "ready_for_review":
      await markReady(scope, card);
      break;
    case "review_request":
      // GitHub refuses to ask a pull request's own author, or someone with no access.
      if (pullPath)
        await unless([422], scope.api.send("POST", `${pullPath}/requested_reviewers`, { reviewers: [message.login] }));
      break;
    case "taken": {
      const { kind, posting } = scope.context.store.feedback.get(message.feedbackId) ?? {};
      const on = kind === "inline" ? kind : "comment";
      if (posting)
        await sendWrite(
          scope,
          { kind: "reaction", number: posting.number, on, id: posting.id, content: "eyes" },
          attempt,
        );
    }
  }
  return [];
}

/** The card whose conversation a message is for. */
function cardFor({ store: { cards } }: Context, repoId: number, message: OutboxMessage): Card | undefined {
  if ("cardId" in message) return cards.get(message.cardId);
  return "number" in message
    ? (cards.byPull(repoId, message.number) ?? cards.byIssue(repoId, message.number))
    : undefined;
}

async function perform(github: GitHubContext, entry: Entry<OutboxMessage>): Promise<void> {
  const { payload: message } = entry;
  const { context } = github;
  const repo = context.store.repos.get(message.repoId ?? 0);
  if (message.kind === "lookup") {
    // This message takes no scope of the card's repository, and must wait for its owner all the same.
    if (repo) await admit(github, ownerOf(repo));
    return lookUp(github, message.url);
  }
  const card = repo && cardFor(context, repo.id, message);
  // Where another board has the card, this one only says so in its own status.
  if (!repo || (card?.ownership === "lost" && message.kind !== "status")) return;
  if (repo.archived) throw new NotYet(`${repo.fullName} is archived.`);
  const scope = atUrgency(await scopeOf(github, repo), URGENCY[trackOf(message).name]);
  try {
    await despiteLock(scope, entry, card, () => send(scope, entry));
  } catch (error) {
    // What was meant for an issue that is gone has nowhere to go.
    const issue = statusOf(error) === 410 ? ("number" in message ? message.number : card?.issue) : null;
    if (issue && !(await readIssueState(scope, issue))) return;
    if (!saysArchived(messageOf(error))) throw error;
    requestRead(github, { read: "installations" });
    throw new NotYet(`${repo.fullName} is archived.`);
  }
}

async function send(scope: RepoScope, { id, at, begun, payload: message }: Entry<OutboxMessage>): Promise<void> {
  const { context, repo } = scope;
  const { store } = context;
  // On disk before the write, so that a repeat knows to look for it first.
  store.outbox.begin(id);
  // The time tells this row from one with the same id in a restored or a new database.
  const attempt = { key: `${id}-${at.toString(36)}`, begun };
  if (message.kind === "dispatch") {
    return scope.api.send("POST", `${scope.root}/dispatches`, {
      event_type: message.eventType,
      client_payload: message.payload,
    });
  }
  if (message.kind === "lesson") return postLesson(scope, message, attempt);
  if (message.kind === "refresh_lessons") return refreshLessons(scope, message);
  if (message.kind === "tick") return claimTick(scope, message, attempt);
  if (!("cardId" in message)) return sendWrite(scope, message, attempt);
  const writes = await translate(scope, loadCard(context, message.cardId), message, attempt);
  if (writes.length === 0) {
    // A call that was not made, as its hold had gone, is still owed if the card comes back to that hold.
    if (message.kind === "attention" || message.kind === "question") store.outbox.freeKey(id);
    return;
  }
  store.transaction(() => {
    for (const write of writes) {
      // The list that would show it to be there already may lag.
      const key = "once" in write && write.once ? `K${message.cardId}:once:${write.once}` : undefined;
      enqueue(context, `K${message.cardId}`, { ...write, repoId: repo.id }, { key });
    }
    store.outbox.finish(id);
  });
}

export function outboxJob(github: GitHubContext): Job<OutboxMessage> {
  const { context } = github;
  return {
    name: "outbox",
    queue: context.store.outbox,
    repoIdOf: ({ repoId }) => repoId,
    perform: (entry) => perform(github, entry),
    failed({ payload }, error, forGood) {
      if (payload.kind === "job" && forGood) {
        finishRun(context, payload.runId, { kind: "failed", error: `GitHub refused to start the job: ${error}` });
      }
      if (payload.kind === "lesson" && forGood)
        tellOfLesson(github, payload, `The lesson could not be proposed. ${error}`);
      if (payload.kind === "step_issue" && forGood)
        apply(context, GITHUB, payload.cardId, { name: "issue_opened", issue: null });
      // A card must not wait for ever for a mark that GitHub will not take.
      if (payload.kind === "ownership" && forGood) {
        apply(context, GITHUB, payload.cardId, { name: "ownership_refused", error });
      }
      if (payload.kind === "restack" && forGood)
        apply(context, GITHUB, payload.cardId, { name: "restack_refused", error });
      if (payload.kind === "auto_merge_off" && forGood)
        warnOfAutoMerge(context, loadCard(context, payload.cardId), error);
      if (payload.kind !== "publish") return;
      if (forGood) finishPublishing(context, payload.runId, { kind: "refused", reason: error });
      else delayPublishing(context, payload.runId, error);
    },
  };
}
