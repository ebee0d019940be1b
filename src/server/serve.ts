import { existsSync } from "node:fs";
import { constants } from "node:os";
import { LINK_MINUTES } from "../api/sessions.js";
import { homeOf } from "../config/environment.js";
import { rereader } from "../config/reread.js";
import { serverSettings } from "../config/server.js";
import { messageOf } from "../core/tools/errors.js";
import type { Log } from "../core/tools/log.js";
import { useNetworkSettings } from "../runner/network/upstream.js";
import { lockHome } from "../store/lock.js";
import { createLogger } from "./logger.js";
import { type RunningServer, startServer } from "./server.js";

const GRACE_MS = 5000;
/** Inside the ten seconds that Docker allows. What is cut off then is on disk, and is repeated at the next start. */
const DEADLINE_MS = 8000;

/** Resolves at the first signal, and sees to it that the process then ends. */
function untilTold(log: Log): Promise<void> {
  let told = false;
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"] as const) {
      process.on(signal, () => {
        if (told) process.exit(128 + constants.signals[signal]);
        told = true;
        log.info({ signal }, "stopping");
        setTimeout(() => {
          log.warn({}, "stopped without waiting for a call that hangs");
          process.exit(0);
        }, DEADLINE_MS).unref();
        resolve();
      });
    }
  });
}

/** A SIGHUP waits for a server that is starting, and is lost on one that is stopping. */
function reloadOnHangUp(starting: Promise<RunningServer>, told: Promise<void>, log: Log): void {
  process.on("SIGHUP", () => {
    Promise.race([told, starting])
      .then((server) => server?.reload())
      .catch((error: unknown) => log.error({ cause: messageOf(error) }, "reload failed"));
  });
}

/** A log is kept, and read by others, so only a terminal gets the link. */
function offerSignIn(server: RunningServer, hasApp: boolean, log: Log): void {
  const offer = `Open the board${hasApp ? "" : " and connect GitHub"}`;
  const terms = `The link works once, within ${LINK_MINUTES} minutes. \`kanbounce signin\` prints another.`;
  if (process.stderr.isTTY) process.stderr.write(`\n${offer}:\n  ${server.signInLink()}\n${terms}\n\n`);
  else log.info({}, "To open the board, run `kanbounce signin`.");
}

/** Runs the server until it is told to stop. */
export async function serve(given: NodeJS.ProcessEnv): Promise<void> {
  // Reading the settings may write a token, which a second server must not do.
  if (existsSync(homeOf(given))) lockHome(homeOf(given))();
  const settings = serverSettings(given);
  const env = useNetworkSettings(given, () => settings.home);
  const log = createLogger(env);
  const told = untilTold(log);
  const starting = startServer(settings, { env, log, reread: rereader(env, process.cwd()) });
  reloadOnHangUp(starting, told, log);
  const server = await starting;
  log.info({ url: server.url, home: settings.home, github: settings.app?.webUrl ?? null }, "listening");
  offerSignIn(server, settings.app !== null, log);
  await told;
  await server.stop(GRACE_MS);
}
