import { once } from "node:events";
import { pino } from "pino";
import { serverSettings } from "../config/server.js";
import { startServer } from "./server.js";

/** Runs the server until it is told to stop. */
export async function serve(env: NodeJS.ProcessEnv): Promise<void> {
  const settings = serverSettings(env);
  const log = pino({
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  });
  const told = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  const server = await startServer(settings, { env, log });
  log.info({ url: server.url, home: settings.home, github: settings.app?.webUrl ?? null }, "listening");
  await told;
  log.info({}, "stopping");
  await server.stop();
}
