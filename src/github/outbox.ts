import { enqueue, loadCard } from "../core/context.js";
import type { Card } from "../core/model.js";
import { type CardNotice, type Notice, trackOf, type Write } from "../core/notices.js";
import { settleMentions } from "../core/pulls/mentions.js";
import { awaitJob, beginDispatch, JOB_EVENT } from "../core/runs/remote.js";
import { delayPublishing, finishPublishing, finishRun } from "../core/runs/reports.js";
import type { Entry } from "../core/store.js";
import { findPullUrls } from "../core/words/pull-urls.js";
import { unless } from "./client/errors.js";
import { atUrgency, type Hub, type Visit, visit } from "./hub.js";
import { readPull } from "./reading/pulls.js";
import { findRepo } from "./reading/repos.js";
import type { Job } from "./worker.js";
import { wordAnswers, wordAttention, wordOvertaken } from "./writing/answers.js";
import { postFindings } from "./writing/findings.js";
import { publish } from "./writing/publish.js";
import { markReady } from "./writing/pull-state.js";
import { postStatus } from "./writing/status.js";
import { type Attempt, sendWrite } from "./writing/writes.js";

const URGENCY = { work: "urgent", talk: "urgent", events: "urgent", status: "status", extras: "extras" } as const;

/** Asks whether a mentioned pull request is open. One on another GitHub cannot be asked about, and goes on holding. */
async function lookUp(hub: Hub, url: string): Promise<void> {
  const [address] = findPullUrls(url);
  if (!address || address.host !== new URL(hub.webUrl).host) return;
  const repo = hub.context.store.repos.byName(address.repo) ?? (await findRepo(hub, address.repo));
  if (!repo?.installed) return settleMentions(hub.context, url, false);
  await readPull(await visit(hub, repo), address.number);
}

/** A repeat after a crash starts a second job, whose claim is refused. */
async function startJob({ context, api, root, slug }: Visit, runId: number): Promise<void> {
  const ticket = beginDispatch(context, runId, `${slug}[bot]`);
  if (ticket === null) return;
  await api.send("POST", `${root}/dispatches`, { event_type: JOB_EVENT, client_payload: { run: ticket } });
  awaitJob(context, runId);
}

/** Does what a notice asks, or returns the plain writes that will. */
async function translate(here: Visit, card: Card, notice: CardNotice, attempt: Attempt): Promise<Write[]> {
  switch (notice.kind) {
    case "answers":
      return wordAnswers(here, card, notice);
    case "attention":
      return wordAttention(here, card, notice.hold);
    case "overtaken":
      return wordOvertaken(here, card, notice.feedbackIds);
    case "publish":
      await publish(here, card.id, notice.runId, attempt);
      break;
    case "job":
      await startJob(here, notice.runId);
      break;
    case "findings":
      await postFindings(here, card, notice, attempt);
      break;
    case "status":
      await postStatus(here, card, attempt.begun);
      break;
    case "ready_for_review":
      await markReady(here, card);
      break;
    case "review_request": {
      const path = `${here.root}/pulls/${card.pull?.number}/requested_reviewers`;
      // GitHub refuses to ask a pull request's own author, or someone with no access.
      await unless([422], here.api.send("POST", path, { reviewers: [notice.login] }));
      break;
    }
    case "taken": {
      const { kind, posting } = here.context.store.feedback.get(notice.feedbackId) ?? {};
      const on = kind === "inline" ? kind : "comment";
      if (posting) await sendWrite(here, { kind: "reaction", on, id: posting.id, content: "eyes" }, attempt);
    }
  }
  return [];
}

async function perform(hub: Hub, { id, at, begun, payload: notice }: Entry<Notice>): Promise<void> {
  const { context } = hub;
  const { store } = context;
  if (notice.kind === "lookup") return lookUp(hub, notice.url);
  const repo = store.repos.get(notice.repoId ?? 0);
  if (!repo) return;
  const here = atUrgency(await visit(hub, repo), URGENCY[trackOf(notice).name]);
  // On disk before the write, so that a repeat knows to look for it first.
  store.outbox.begin(id);
  // The time tells this row from one with the same id in a restored or a new database.
  const attempt = { key: `${id}-${at.toString(36)}`, begun };
  if (notice.kind === "dispatch") {
    return here.api.send("POST", `${here.root}/dispatches`, {
      event_type: notice.eventType,
      client_payload: notice.payload,
    });
  }
  if (!("cardId" in notice)) return sendWrite(here, notice, attempt);
  const writes = await translate(here, loadCard(context, notice.cardId), notice, attempt);
  if (writes.length === 0) return;
  store.transaction(() => {
    for (const write of writes) enqueue(context, `K${notice.cardId}`, { ...write, repoId: repo.id });
    store.outbox.finish(id);
  });
}

export function outboxJob(hub: Hub): Job<Notice> {
  const { context } = hub;
  return {
    name: "outbox",
    queue: context.store.outbox,
    perform: (entry) => perform(hub, entry),
    failed({ payload }, error, forGood) {
      if (payload.kind === "job" && forGood) {
        finishRun(context, payload.runId, { kind: "failed", error: `GitHub refused to start the job: ${error}` });
      }
      if (payload.kind !== "publish") return;
      if (forGood) finishPublishing(context, payload.runId, { kind: "refused", reason: error });
      else delayPublishing(context, payload.runId, error);
    },
  };
}
