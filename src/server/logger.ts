import { pino } from "pino";
import { variable } from "../config/environment.js";
import { ConfigError } from "../config/error.js";
import { MB } from "../core/tools/limits.js";
import type { Log } from "../core/tools/log.js";

const LEVELS = [...Object.keys(pino.levels.values), "silent"];
const MOST_UNREAD_BYTES = 8 * MB;

export function logLevelOf(env: NodeJS.ProcessEnv): string {
  const level = variable(env, "LOG_LEVEL")?.toLowerCase() ?? "info";
  if (!LEVELS.includes(level)) {
    throw new ConfigError(`LOG_LEVEL: ${JSON.stringify(level)} is not one of ${LEVELS.join(", ")}`);
  }
  return level;
}

/** JSON lines on standard output. If that is closed, full or not read, lines are dropped and the server goes on. */
export function createLogger(env: NodeJS.ProcessEnv): Log {
  const level = logLevelOf(env);
  const { stdout, stderr } = process;
  for (const stream of [stdout, stderr]) stream.removeAllListeners("error").on("error", () => {});
  let lines = "";
  function flush(): void {
    if (lines !== "" && stdout.writableLength < MOST_UNREAD_BYTES) stdout.write(lines);
    lines = "";
  }
  // The webhooks of one commit are logged in one tick, and so share a write.
  function write(line: string): void {
    if (lines === "") process.nextTick(flush);
    lines += line;
  }
  process.once("exit", flush);
  return pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (name) => ({ level: name }) } },
    { write },
  );
}
