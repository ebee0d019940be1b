import { pino } from "pino";
import { Probot, ProbotOctokit } from "probot";
import type { AppSettings } from "../config/server.js";
import { adoptPullRequest, reviewPullRequest } from "../core/intake/opening.js";
import type { WorkflowAnswer } from "../core/intake/workflows/commands.js";
import { loginOf } from "../core/model/actors.js";
import type { Actor } from "../core/model/card.js";
import type { WorkflowJob } from "../core/model/github.js";
import type { Context } from "../core/ports/context.js";
import { loadCard, repoOf } from "../core/rules/cards/lookups.js";
import type { Outcome } from "../core/rules/commands/command.js";
import { ignores, ownerOf, ownerRefusal, servedOwners } from "../core/rules/repos/owners.js";
import { findPullUrls, isInRepo } from "../core/text/pull-urls.js";
import { invalid, messageOf, noSuchRepo, Outage, refusal } from "../core/tools/errors.js";
import type { Log } from "../core/tools/log.js";
import { KeyedMutex } from "../core/tools/mutex.js";
import type { Branch, Pusher } from "../runner/ports/runner.js";
import { admit, learnApp } from "./accounts.js";
import { Client, NO_RETRIES } from "./client/client.js";
import { despiteLag, isTransient } from "./client/errors.js";
import { inboxJob } from "./inbox.js";
import { type BranchOwner, branchOf } from "./origin/branch.js";
import { outboxJob } from "./outbox.js";
import { requestRead } from "./read-requests.js";
import { findRepo, resolveRepo } from "./reading/repos.js";
import { Reconciler } from "./reconcile/timer.js";
import { type GitHubContext, scopeOf } from "./scope.js";
import { catchUpAndReadOpening } from "./timeline/follow.js";
import { type Receipt, type Webhook, webhookReceiver } from "./webhooks.js";
import { Worker } from "./worker.js";
import { steerFromJob } from "./workflows/steer.js";

interface GitHubAppOptions {
  settings: AppSettings;
  context: Context;
  pusher: Pusher;
  log: Log;
  publicUrl?: string;
  /** Replaces the network. */
  fetch?: typeof fetch;
}

export interface GitHubApp {
  receive(webhook: Webhook): Promise<Receipt>;
  resolveRepo(name: string, base?: string): Promise<string>;
  adopt(by: Actor, cardId: number, url: string): Promise<Outcome>;
  /** Makes a card that only reviews a pull request of OWNER/NAME, and returns its id. */
  review(by: Actor, repo: string, number: number): Promise<number>;
  /** Adopts a pull request of OWNER/NAME with no card given, and returns the id of the card that has it then. */
  adoptPull(by: Actor, repo: string, number: number): Promise<number>;
  /** Rejects a job in an account that the board does not serve. */
  admitJob(job: WorkflowJob): Promise<void>;
  steer(job: WorkflowJob, body: unknown): Promise<WorkflowAnswer>;
  branchOf(card: BranchOwner): Branch;
  /** Whether it is in the middle of reading or writing something. */
  isBusy(): boolean;
  /** The calls that each installation has left this hour, where GitHub has said. */
  quotas(): { installation: number; remaining: number }[];
  /** Reads what it may have missed, now. */
  reconcile(): void;
  start(): void;
  /** In place of `start`, for a rehearsal, which must not find the real issues. Gives what it needs to call GitHub. */
  startOutboxOnly(): GitHubContext;
  stop(): Promise<void>;
}

async function adopt(github: GitHubContext, by: Actor, cardId: number, url: string): Promise<Outcome> {
  const { context } = github;
  const repo = repoOf(context, loadCard(context, cardId));
  const [address] = findPullUrls(url);
  if (!address) throw invalid(`"${url}" is not the URL of a pull request.`);
  if (!repo || !isInRepo(address, repo.url)) throw refusal(`${address.url} is not in the repository of K${cardId}.`);
  const scope = await scopeOf(github, repo);
  const opening = await catchUpAndReadOpening(scope, address.number, loginOf(by) ?? null);
  const { result, message } = adoptPullRequest(context, by, opening, cardId);
  requestRead(scope, { repoId: repo.id, number: address.number, read: "whole pull" });
  return { result, message };
}

async function openCardFor(
  github: GitHubContext,
  by: Actor,
  job: "review" | "adopt",
  name: string,
  number: number,
): Promise<number> {
  const repo = await findRepo(github, name.trim());
  if (!repo) throw noSuchRepo(name);
  const scope = await scopeOf(github, repo);
  const opening = await catchUpAndReadOpening(scope, number, loginOf(by) ?? null);
  const take = job === "review" ? reviewPullRequest : adoptPullRequest;
  const { card } = take(github.context, by, opening);
  if (job === "adopt") requestRead(scope, { repoId: repo.id, number, read: "whole pull" });
  return card;
}

async function admitJob(github: GitHubContext, { repository, repository_id }: WorkflowJob): Promise<void> {
  const { context } = github;
  if (servedOwners(context) === null) {
    await learnApp(github).catch((error: unknown) => {
      throw new Outage(`GitHub cannot be asked just now: ${messageOf(error)}`);
    });
  }
  const account = ownerOf({ fullName: repository });
  if (ignores(context, account, repository_id)) throw ownerRefusal(account);
}

/** A caller who is waiting is told of an outage, where a queue would wait it out. */
async function askNow<T>({ clock }: Context, call: () => Promise<T>): Promise<T> {
  try {
    return await despiteLag(clock, call);
  } catch (error) {
    throw isTransient(error) ? refusal(`GitHub cannot be asked just now, so try again: ${messageOf(error)}`) : error;
  }
}

export async function createGitHubApp({
  settings,
  context,
  pusher,
  log,
  fetch,
  publicUrl,
}: GitHubAppOptions): Promise<GitHubApp> {
  const probot = await new Probot({
    appId: settings.id,
    privateKey: settings.privateKey,
    secret: settings.webhookSecret,
    baseUrl: settings.apiUrl,
    // The workers log each failure once, with its delivery, and without the payload that Probot would add.
    log: pino({ enabled: false }),
    Octokit: ProbotOctokit.defaults((options: object) => ({ ...options, ...NO_RETRIES })),
    ...(fetch && { request: { fetch } }),
  }).ready();
  const client: Client = new Client({
    appOctokit: await probot.auth(),
    apiUrl: settings.apiUrl,
    clock: context.clock,
    admit: (account) => admit(github, account),
    noteSkew: (clockSkew) => context.store.board.put({ clockSkew }),
    fetch,
  });
  const github: GitHubContext = {
    context,
    client,
    pusher,
    log,
    appId: settings.id,
    webUrl: settings.webUrl,
    publicUrl,
    permissions: new Map(),
    readers: new KeyedMutex(),
    accounts: { named: new Set() },
    learned: {},
  };
  const reconciler = new Reconciler(github);
  const inbox = new Worker(context, log, inboxJob(github, probot));
  const outbox = new Worker(context, log, outboxJob(github));
  const parts = [inbox, outbox, reconciler];
  return {
    receive: webhookReceiver(probot, github),
    resolveRepo: (name, base) => askNow(context, () => resolveRepo(github, name, base)),
    adopt: (by, cardId, url) => askNow(context, () => adopt(github, by, cardId, url)),
    review: (by, name, number) => askNow(context, () => openCardFor(github, by, "review", name, number)),
    adoptPull: (by, name, number) => askNow(context, () => openCardFor(github, by, "adopt", name, number)),
    admitJob: (job) => admitJob(github, job),
    steer: (job, body) => despiteLag(context.clock, () => steerFromJob(github, job, body)),
    branchOf: (card) => branchOf(github, card),
    isBusy: () => inbox.busy || outbox.busy,
    quotas: () => client.quotas(),
    reconcile: () => reconciler.start(),
    start() {
      for (const part of parts) part.start();
    },
    startOutboxOnly() {
      outbox.start();
      return github;
    },
    stop: async () => void (await Promise.all(parts.map((part) => part.stop()))),
  };
}
