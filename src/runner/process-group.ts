import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "./files.js";

// These wait for the operating system, so they are real time and not the board's clock.
const POLL_MS = 10;
const PATIENCE_MS = { SIGTERM: 2000, SIGKILL: 500 } as const;

/** Ends every process in the group that `leader` started, politely at first. */
export async function endGroup(leader: number): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    if (!signalGroup(leader, signal)) return;
    for (let waited = 0; waited < PATIENCE_MS[signal]; waited += POLL_MS) {
      await sleep(POLL_MS);
      if (!signalGroup(leader, 0)) return;
    }
  }
}

function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch (error) {
    // macOS answers EPERM for a group of zombies.
    if (hasCode(error, "ESRCH", "EPERM")) return false;
    throw error;
  }
}
