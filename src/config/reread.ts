import type { Config } from "../core/model/settings.js";
import { readEnvironment } from "./environment.js";
import { configOf } from "./server.js";

export type Reread = () => { config: Config; changedVariables: string[] };

/** Reads kanbounce.yml at each call, and names the variables in which the folder's .env differs from what it is now. */
export function rereader(env: NodeJS.ProcessEnv, cwd: string): Reread {
  const atStart = readEnvironment(cwd, {});
  return () => {
    const now = readEnvironment(cwd, {});
    const changedVariables = Object.keys({ ...atStart, ...now }).filter((name) => atStart[name] !== now[name]);
    return { config: configOf(env), changedVariables };
  };
}
