import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { ACTIONS_PATH, actionsRoutes } from "../actions/app.js";
import { tokenVerifier } from "../actions/oidc.js";
import { RUNS_PATH, runRoutes } from "../actions/runs.js";
import { createApi } from "../api/app.js";
import type { ServerSettings } from "../config/server.js";
import { Board } from "../core/board.js";
import { type Clock, systemClock } from "../core/clock.js";
import type { Context } from "../core/context.js";
import { refusal } from "../core/errors.js";
import type { Log } from "../core/log.js";
import type { Store } from "../core/store.js";
import { Dispatcher } from "../dispatch/dispatcher.js";
import { localHost } from "../dispatch/host.js";
import { RemoteRuns } from "../dispatch/remote-runs.js";
import { createGitHubApp } from "../github/app.js";
import { createLocalRunner } from "../runner/local.js";
import { Depot } from "../runner/remote/depot.js";
import { lockHome } from "../store/lock.js";
import { explainFault, openStore } from "../store/sqlite.js";
import { Health } from "./health.js";
import { listen } from "./listener.js";
import { readLog } from "./logs.js";
import { privateFiles, secretsOf } from "./private.js";
import { Pruner } from "./pruner.js";
import { WEBHOOK_PATH, webhookEndpoint } from "./webhook-endpoint.js";

export interface ServerOptions {
  /** The environment that git and agents get their few variables from. */
  env: NodeJS.ProcessEnv;
  log: Log;
  clock?: Clock;
}

export interface RunningServer {
  url: string;
  board: Board;
  /** Ends the agents. Requests in flight and writes to GitHub that are due get `graceMs` to finish. */
  stop(graceMs?: number): Promise<void>;
}

const DRAIN_POLL_MS = 20;

const needsApp = (): Promise<never> =>
  Promise.reject(refusal("This board has no GitHub App credentials, so it cannot work on a GitHub repository."));

async function assemble(settings: ServerSettings, options: ServerOptions, store: Store): Promise<RunningServer> {
  const { home, host, port, token, config, app } = settings;
  const { env, log, clock = systemClock } = options;
  const context: Context = { store, clock, config, host: localHost(undefined, env, Boolean(app && settings.oidc)) };
  const board = new Board(context);
  const machine = { env, clock, secrets: secretsOf(settings), hidden: privateFiles(env) };
  const runner = createLocalRunner({ home, ...machine });
  const github = app && (await createGitHubApp({ settings: app, context, pusher: runner, log }));
  const depot = new Depot(home, machine, runner.workspaces);
  const remote = github && new RemoteRuns(context, { depot, log, githubBranch: github.branchOf });
  const dispatcher = new Dispatcher(context, { runner, log, githubBranch: github?.branchOf, remote });
  const health = new Health(context, github !== null);
  const pruner = new Pruner(context, home, log);
  const api = createApi({
    board,
    context,
    token,
    dispatchOnce: () => dispatcher.dispatchOnce(),
    resolveRepo: github?.resolveRepo ?? needsApp,
    adopt: github?.adopt ?? needsApp,
    readLog: (place) => readLog(home, place),
    health: () => health.report(),
    quotas: () => github?.quotas() ?? [],
    logError: (err) => log.error({ err }, "request failed"),
  });
  const actions =
    github && settings.oidc ? { verify: tokenVerifier(settings.oidc, context), steer: github.steer } : null;
  if (actions && remote) api.route(RUNS_PATH, runRoutes(actions.verify, remote));
  api.route(ACTIONS_PATH, actionsRoutes(actions));

  const serveApi = getRequestListener(api.fetch, { overrideGlobalObjects: false });
  const serveWebhook = webhookEndpoint(github, log);
  const http = await listen(host, port, (request, response) => {
    const isWebhook = request.method === "POST" && request.url?.split("?")[0] === WEBHOOK_PATH;
    void (isWebhook ? serveWebhook(request, response) : serveApi(request, response));
  });

  async function stop(graceMs = 0): Promise<void> {
    const graceEnds = performance.now() + graceMs;
    const isSending = (): boolean => github !== null && store.outbox.due(clock.now(), 1).length > 0;
    http.refuseMore();
    health.stop();
    await Promise.all([dispatcher.stop(), pruner.stop()]);
    // This waits for the network, so it is real time and not the board's clock.
    while (performance.now() < graceEnds && (http.isAnswering() || isSending())) await sleep(DRAIN_POLL_MS);
    await github?.stop();
    http.hangUp();
  }

  try {
    await dispatcher.start();
  } catch (error) {
    await stop();
    throw error;
  }
  github?.start();
  health.start();
  pruner.start();
  return { url: http.url, board, stop };
}

/** Takes the home, and resolves once the port is open. */
export async function startServer(settings: ServerSettings, options: ServerOptions): Promise<RunningServer> {
  const unlock = lockHome(settings.home);
  const path = join(settings.home, "board.db");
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
