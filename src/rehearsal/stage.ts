/** A board of its own with the real dispatcher, runner and outbox. It neither polls nor takes webhooks. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { databaseIn } from "../config/environment.js";
import { parseConfig } from "../config/file.js";
import { appSecrets } from "../config/private.js";
import type { AppSettings } from "../config/server.js";
import { Board } from "../core/board/board.js";
import type { Context } from "../core/ports/context.js";
import { systemClock as clock } from "../core/tools/clock.js";
import { messageOf } from "../core/tools/errors.js";
import type { Log } from "../core/tools/log.js";
import { Dispatcher } from "../dispatch/dispatcher.js";
import { localHost } from "../dispatch/host.js";
import { createGitHubApp } from "../github/app.js";
import type { GitHubContext } from "../github/scope.js";
import { createLocalRunner } from "../runner/local/local.js";
import { openStore } from "../store/sqlite.js";
import { SCRIPT } from "./script.js";

export interface Stage {
  board: Board;
  github: GitHubContext;
  /** The first error that the board gave up on, and the last that it will retry. */
  trouble: { final?: string; passing?: string };
  /** Ends the agent, and resolves once no write is under way. */
  stop(): Promise<void>;
  /** Drops the calls to GitHub that are in flight. */
  hangUp(): void;
  close(): void;
}

function logInto(trouble: Stage["trouble"]): Log {
  const cause = ({ error, err }: { error?: unknown; err?: unknown }, message: string): string =>
    messageOf(error ?? err ?? message);
  return {
    info() {},
    warn(fields, message) {
      trouble.passing = cause(fields, message);
    },
    error(fields, message) {
      trouble.final ??= cause(fields, message);
    },
  };
}

export async function openStage(
  home: string,
  app: AppSettings,
  owners: string[] | null,
  env: NodeJS.ProcessEnv,
): Promise<Stage> {
  const script = join(home, "agent.mjs");
  writeFileSync(script, SCRIPT);
  const profiles = { rehearsal: { command: [process.execPath, script], sandbox: "none" } };
  // A draft calls no code owner to review it.
  const defaults = { author: "rehearsal", reviewer: "rehearsal", settle: "0s", draft: true };
  const config = parseConfig({ owners, profiles, defaults }, home);
  const trouble: Stage["trouble"] = {};
  const log = logInto(trouble);
  const store = openStore(databaseIn(home));
  const context: Context = { store, clock, config, host: localHost(undefined, env) };
  const runner = createLocalRunner({ home, env, clock, secrets: appSecrets(app) });
  // Each call has a time limit of its own, but a longer one than a rehearsal can wait.
  let line = new AbortController();
  const call: typeof fetch = (url, init) => fetch(url, { ...init, signal: line.signal });
  const writer = await createGitHubApp({ settings: app, context, pusher: runner, log, fetch: call });
  const dispatcher = new Dispatcher(context, { runner, log, githubBranch: writer.branchOf });
  await dispatcher.start();
  return {
    board: new Board(context),
    github: writer.startOutboxOnly(),
    trouble,
    stop: async () => void (await Promise.all([dispatcher.stop(), writer.stop()])),
    hangUp() {
      line.abort();
      line = new AbortController();
    },
    close() {
      line.abort();
      store.close();
    },
  };
}
