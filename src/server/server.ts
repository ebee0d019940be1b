import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { createApi } from "../api/app.js";
import { ConfigError } from "../config/error.js";
import type { ServerSettings } from "../config/server.js";
import { Board } from "../core/board.js";
import { type Clock, systemClock } from "../core/clock.js";
import type { Context } from "../core/context.js";
import { messageOf, refusal } from "../core/errors.js";
import type { Log } from "../core/log.js";
import { Dispatcher } from "../dispatch/dispatcher.js";
import { localHost } from "../dispatch/host.js";
import { createGitHubApp } from "../github/app.js";
import { createLocalRunner } from "../runner/local.js";
import { openStore } from "../store/sqlite.js";
import { readLog } from "./logs.js";
import { privateFiles, secretsOf } from "./private.js";
import { serveWebhook, WEBHOOK_PATH } from "./webhook-endpoint.js";

export interface ServerOptions {
  /** The environment that git and agents get their few variables from. */
  env: NodeJS.ProcessEnv;
  log: Log;
  clock?: Clock;
}

export interface RunningServer {
  url: string;
  board: Board;
  stop(): Promise<void>;
}

const needsApp = (): Promise<never> =>
  Promise.reject(refusal("This board has no GitHub App credentials, so it cannot work on a GitHub repository."));

/** Puts the parts together, and resolves once the port is open. */
export async function startServer(settings: ServerSettings, options: ServerOptions): Promise<RunningServer> {
  const { home, host, port, token, config, app } = settings;
  const { env, log, clock = systemClock } = options;
  const context: Context = { store: openStore(join(home, "board.db")), clock, config, host: localHost(undefined, env) };
  const board = new Board(context);
  const runner = createLocalRunner({ home, env, clock, secrets: secretsOf(settings), hidden: privateFiles(env) });
  const github = app && (await createGitHubApp({ settings: app, context, pusher: runner, log }));
  const dispatcher = new Dispatcher(context, { runner, log, githubBranch: github?.branchOf });
  const api = createApi({
    board,
    token,
    dispatchOnce: () => dispatcher.dispatchOnce(),
    resolveRepo: github?.resolveRepo ?? needsApp,
    adopt: github?.adopt ?? needsApp,
    readLog: (place) => readLog(home, place),
    problems: () => [],
    logError: (err) => log.error({ err }, "request failed"),
  });

  const serveApi = getRequestListener(api.fetch, { overrideGlobalObjects: false });
  const http = createServer((request, response) => {
    const isWebhook = request.method === "POST" && request.url?.split("?")[0] === WEBHOOK_PATH;
    void (isWebhook ? serveWebhook(github, log, request, response) : serveApi(request, response));
  });
  try {
    await once(http.listen(port, host), "listening");
  } catch (error) {
    context.store.close();
    throw new ConfigError(`Cannot listen on ${host}:${port}; set HOST or PORT. (${messageOf(error)})`);
  }
  await dispatcher.start();
  github?.start();

  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`,
    board,
    async stop() {
      http.close();
      await Promise.all([dispatcher.stop(), github?.stop()]);
      http.closeAllConnections();
      context.store.close();
    },
  };
}
