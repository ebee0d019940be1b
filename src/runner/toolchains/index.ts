import type { Environment } from "../environment.js";
import { installationOf } from "../programs.js";

// Wanted by most agents and setup commands, wherever they are installed.
const COMMON_TOOLS = ["node", "git"];

/** What lets a run use the programs on the server's PATH. `home` is the run's HOME, as its programs see it. */
export function toolchainsOf(
  server: Environment & { HOME: string },
  _home: string,
): { reads: string[]; env: Record<string, string> } {
  return { reads: COMMON_TOOLS.flatMap((name) => installationOf(name, server.PATH, server.HOME)), env: {} };
}
