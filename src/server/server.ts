import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { ACTIONS_PATH } from "../actions/app.js";
import { createApi } from "../api/app.js";
import type { ReloadReport, Services } from "../api/services.js";
import { databaseIn } from "../config/environment.js";
import { privateFiles } from "../config/private.js";
import type { Reread } from "../config/reread.js";
import { savedAppPath } from "../config/saved-app.js";
import type { ServerSettings } from "../config/server.js";
import { Board } from "../core/board/board.js";
import type { Context } from "../core/ports/context.js";
import type { Store } from "../core/ports/store.js";
import { type Clock, systemClock } from "../core/tools/clock.js";
import type { Log } from "../core/tools/log.js";
import { Dispatcher } from "../dispatch/dispatcher.js";
import { localHost } from "../dispatch/host.js";
import { Scheduler } from "../dispatch/scheduler.js";
import { createLocalRunner } from "../runner/local/local.js";
import { DiskGuard } from "../runner/tools/disk.js";
import { lockHome } from "../store/lock.js";
import { explainFault, openStore } from "../store/sqlite.js";
import { Activity } from "./activity.js";
import { browserSide } from "./browser.js";
import { diffReader } from "./diff-reader.js";
import { GitHubLink } from "./github-link.js";
import { Health } from "./health.js";
import { type Listener, listen } from "./listener.js";
import { readLog, readPicture, readTranscript } from "./log-reader.js";
import { Pruner } from "./pruner.js";
import { reloadConfig } from "./reload.js";
import { tallyPool } from "./tally-pool.js";
import { WEBHOOK_PATH, webhookEndpoint } from "./webhook-endpoint.js";

interface ServerOptions {
  /** The environment that git and agents get their few variables from. */
  env: NodeJS.ProcessEnv;
  log: Log;
  clock?: Clock;
  /** Without it, a reload is refused. */
  reread?: Reread;
  /** The demo's own calls, served under /api/v1/demo. */
  demo?: Hono;
}

export interface RunningServer {
  url: string;
  board: Board;
  /** A new link that signs one browser in. */
  signInLink(): string;
  /** Reads kanbounce.yml again. If it throws, nothing has changed. */
  reload(): ReloadReport;
  /** Whether the App is reading from GitHub, or writing to it. */
  isBusy(): boolean;
  /** Ends the agents. Requests in flight and writes to GitHub that are due get `graceMs` to finish. */
  stop(graceMs?: number): Promise<void>;
}

const DRAIN_POLL_MS = 20;

async function assemble(settings: ServerSettings, options: ServerOptions, store: Store): Promise<RunningServer> {
  const { home, host, port, token, config, app, publicUrl } = settings;
  const { env, log, clock = systemClock, reread, demo } = options;
  const disk = new DiskGuard(home, () => store.transaction(() => store.notes.wakeHeld(clock.now(), "disk_full")));
  const here = { ...localHost(undefined, env, () => link.takesJobs), publicUrl, isDiskFull: () => disk.isFull };
  const context: Context = { store, clock, config, host: here };
  const board = new Board(context);
  const machine = { env, clock, secrets: [token], hidden: [savedAppPath(home), ...privateFiles(env)] };
  const runner = createLocalRunner({ home, disk, ...machine });
  const link: GitHubLink = new GitHubLink({ settings, context, runner, machine, log });
  if (app) await link.attach(app);
  const dispatcher = new Dispatcher(context, {
    runner,
    log,
    get githubBranch() {
      return link.github?.branchOf;
    },
    get remote() {
      return link.remote;
    },
  });
  const scheduler = new Scheduler(context, log);
  const health = new Health(context, () => link.github !== null);
  const pruner = new Pruner(context, home, log, runner.workspaces.mirrors);
  const activity = new Activity(home, (err) => log.warn({ err }, "a log was not followed"));
  const tallies = tallyPool(databaseIn(home));
  const browser = browserSide({ settings, context, link, log, demo, ownUrl: () => http.url });
  function reload(): ReloadReport {
    const report = reloadConfig(context, reread);
    // The next reconcile pass may be a whole old interval away.
    if (report.changed.some((key) => key === "reconcile_every" || key === "owners")) link.github?.reconcile();
    scheduler.start();
    log.info(report, "reloaded");
    return report;
  }
  const services: Services = {
    context,
    token,
    tally: tallies.tally,
    dispatchOnce: () => dispatcher.dispatchOnce(),
    reload,
    resolveRepo: async (name, base) => link.required().resolveRepo(name, base),
    adopt: async (...call) => link.required().adopt(...call),
    review: async (...call) => link.required().review(...call),
    adoptPull: async (...call) => link.required().adoptPull(...call),
    readLog: (place) => readLog(home, place),
    readPicture: (runId, number) => readPicture(home, runId, number),
    diffs: diffReader(context, link, runner.workspaces.mirrors, machine),
    readTranscript: (place) => readTranscript(home, place),
    doingNow: (runId) => activity.doingNow(runId),
    health: () => health.report(),
    quotas: () => link.github?.quotas() ?? [],
    logError: (err) => log.error({ err }, "request failed"),
  };
  const api = createApi(services, browser).all(`${ACTIONS_PATH}/*`, ({ req }) => link.jobRoutes.fetch(req.raw));

  const serveApi = getRequestListener(api.fetch, { overrideGlobalObjects: false });
  const serveWebhook = webhookEndpoint(link, log);
  const http: Listener = await listen(host, port, (request, response) => {
    const isWebhook = request.method === "POST" && request.url?.split("?")[0] === WEBHOOK_PATH;
    void (isWebhook ? serveWebhook(request, response) : serveApi(request, response));
  });

  async function stop(graceMs = 0): Promise<void> {
    const graceEnds = performance.now() + graceMs;
    const isSending = (): boolean => link.github !== null && store.outbox.due(clock.now(), 1).length > 0;
    http.refuseMore();
    browser.endStreams();
    health.stop();
    scheduler.stop();
    await Promise.all([dispatcher.stop(), pruner.stop()]);
    disk.stop();
    // This waits for the network, so it is real time and not the board's clock.
    while (performance.now() < graceEnds && (http.isAnswering() || isSending())) await sleep(DRAIN_POLL_MS);
    await link.stop();
    http.hangUp();
    await tallies.stop();
  }

  try {
    disk.start();
    await dispatcher.start();
  } catch (error) {
    await stop();
    throw error;
  }
  link.github?.start();
  health.start();
  scheduler.start();
  pruner.start();
  const isBusy = (): boolean => link.github?.isBusy() === true;
  return { url: http.url, board, signInLink: browser.signInLink, reload, isBusy, stop };
}

/** Takes the home, and resolves once the port is open. */
export async function startServer(settings: ServerSettings, options: ServerOptions): Promise<RunningServer> {
  const unlock = lockHome(settings.home);
  const path = databaseIn(settings.home);
  let store: Store | undefined;
  function release(): void {
    store?.close();
    unlock();
  }
  try {
    store = openStore(path);
    const server = await assemble(settings, options, store);
    return { ...server, stop: (graceMs) => server.stop(graceMs).finally(release) };
  } catch (error) {
    release();
    throw explainFault(path, error);
  }
}
