import { pino } from "pino";
import { Probot, ProbotOctokit } from "probot";
import type { AppSettings } from "../config/server.js";
import { type Context, loadCard, repoOf } from "../core/context.js";
import { invalid, messageOf, refusal } from "../core/errors.js";
import { OPERATOR } from "../core/feedback/route.js";
import type { Log } from "../core/log.js";
import { KeyedMutex } from "../core/mutex.js";
import { findPullUrls, isInRepo } from "../core/words/pull-urls.js";
import type { WorkflowAnswer } from "../core/workflows/commands.js";
import type { Branch, Pusher } from "../runner/runner.js";
import { Client, NO_RETRIES } from "./client/client.js";
import { isPassing } from "./client/errors.js";
import { inboxJob } from "./inbox.js";
import { type BranchOwner, branchOf } from "./origin/branch.js";
import { outboxJob } from "./outbox.js";
import { prepareAdoption } from "./reading/opening.js";
import { resolveRepo } from "./reading/repos.js";
import { Reconciler } from "./reconcile/timer.js";
import { type GitHubContext, scopeOf } from "./scope.js";
import { type Receipt, type Webhook, webhookReceiver } from "./webhooks.js";
import { Worker } from "./worker.js";
import { steerFromJob, type WorkflowJob } from "./workflows/steer.js";

interface GitHubAppOptions {
  settings: AppSettings;
  context: Context;
  pusher: Pusher;
  log: Log;
  /** Replaces the network. */
  fetch?: typeof fetch;
}

export interface GitHubApp {
  receive(webhook: Webhook): Promise<Receipt>;
  resolveRepo(name: string, base?: string): Promise<string>;
  adopt(cardId: number, url: string): Promise<void>;
  steer(job: WorkflowJob, body: unknown): Promise<WorkflowAnswer>;
  branchOf(card: BranchOwner): Branch;
  /** Whether it is in the middle of reading or writing something. */
  isBusy(): boolean;
  /** The calls that each installation has left this hour, where GitHub has said. */
  quotas(): { installation: number; remaining: number }[];
  /** Reads what it may have missed, now. */
  reconcile(): void;
  start(): void;
  stop(): Promise<void>;
}

async function adopt(github: GitHubContext, cardId: number, url: string): Promise<void> {
  const { context } = github;
  const repo = repoOf(context, loadCard(context, cardId));
  const [address] = findPullUrls(url);
  if (!address) throw invalid(`"${url}" is not the URL of a pull request.`);
  if (!repo || !isInRepo(address, repo.url)) throw refusal(`${address.url} is not in the repository of K${cardId}.`);
  const request = { by: OPERATOR, precedes: () => true };
  context.store.transaction(await prepareAdoption(await scopeOf(github, repo), address.number, request, cardId));
}

/** A caller who is waiting is told of an outage, where a queue would wait it out. */
async function askNow<T>(call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    throw isPassing(error) ? refusal(`GitHub cannot be asked just now, so try again: ${messageOf(error)}`) : error;
  }
}

/**
 * The inbox's work only reads GitHub, and what a power cut undoes of it is done again from the stored delivery. A run
 * or a write that follows from it begins with an ordinary commit, which takes the earlier ones to the disk.
 */
function withRepeatableCommits(github: GitHubContext): GitHubContext {
  const { store } = github.context;
  return { ...github, context: { ...github.context, store: { ...store, transaction: store.repeatable } } };
}

/** Probot would build an Octokit for each event, at several times a handler's cost. No handler uses it. */
function shareOctokit(octokit: Pick<ProbotOctokit, "auth">): Pick<ProbotOctokit, "auth"> {
  const { auth } = octokit;
  return {
    auth: async (options) => ((options as { type: string }).type === "event-octokit" ? octokit : auth(options)),
  };
}

export async function createGitHubApp({ settings, context, pusher, log, fetch }: GitHubAppOptions): Promise<GitHubApp> {
  const probot = await new Probot({
    appId: settings.id,
    privateKey: settings.privateKey,
    secret: settings.webhookSecret,
    baseUrl: settings.apiUrl,
    // The workers log each failure once, with its delivery, and without the payload that Probot would add.
    log: pino({ enabled: false }),
    Octokit: ProbotOctokit.plugin(shareOctokit).defaults((options: object) => ({ ...options, ...NO_RETRIES })),
    ...(fetch && { request: { fetch } }),
  }).ready();
  const client = new Client({ appOctokit: await probot.auth(), apiUrl: settings.apiUrl, clock: context.clock, fetch });
  const github: GitHubContext = {
    context,
    client,
    pusher,
    log,
    appId: settings.id,
    webUrl: settings.webUrl,
    permissions: new Map(),
    readers: new KeyedMutex(),
    learned: {},
  };
  const reconciler = new Reconciler(github);
  const { receive, busyUntil } = webhookReceiver(probot, context);
  const reader = withRepeatableCommits(github);
  const inbox = new Worker(reader.context, log, { ...inboxJob(reader, probot), notBefore: busyUntil });
  const outbox = new Worker(context, log, outboxJob(github));
  const parts = [inbox, outbox, reconciler];
  return {
    receive,
    resolveRepo: (name, base) => askNow(resolveRepo(github, name, base)),
    adopt: (cardId, url) => askNow(adopt(github, cardId, url)),
    steer: (job, body) => steerFromJob(github, job, body),
    branchOf: (card) => branchOf(github, card),
    isBusy: () => inbox.busy || outbox.busy,
    quotas: () => client.quotas(),
    reconcile: () => reconciler.start(),
    start() {
      for (const part of parts) part.start();
    },
    stop: async () => void (await Promise.all(parts.map((part) => part.stop()))),
  };
}
