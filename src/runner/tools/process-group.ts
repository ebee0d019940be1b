import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { hasCode } from "./files.js";

// These times are waits for the operating system, so they are real time and not the board's clock.
const POLL_MS = 10;
const PATIENCE_MS = { SIGTERM: 2000, SIGKILL: 500 } as const;

interface Marked {
  parent: number;
  group: number;
  /** `NAME=value` entries. */
  variables: string[];
}

/** Ends every process in the group that `leader` started, politely at first. */
export function endGroup(leader: number): Promise<void> {
  return endGroups(async () => (signalGroup(leader, 0) ? [leader] : []));
}

/**
 * Ends the processes that have `marker` (`NAME=value`) in their environment, and the rest of their groups. A marker
 * follows a child into a new session and, unlike a process id, is never given to a stranger.
 */
export function endMarked(marker: string): Promise<void> {
  return endGroups(async () => (await findMarked(marker)).map(({ group }) => group));
}

/** Like `endMarked`, but spares a group that is still the child of the process whose id is in `parentVariable`. */
export function endOrphans(marker: string, parentVariable: string): Promise<void> {
  return endGroups(async () => {
    const found = await findMarked(marker);
    const owned = found.filter(({ parent, variables }) => variables.includes(`${parentVariable}=${parent}`));
    return found.map(({ group }) => group).filter((group) => !owned.some((other) => other.group === group));
  });
}

async function endGroups(find: () => Promise<number[]>): Promise<void> {
  const asked = new Set<number>();
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const until = performance.now() + PATIENCE_MS[signal];
    do {
      const groups = await find();
      if (groups.length === 0) return;
      for (const group of groups) {
        if (signal === "SIGKILL" || !asked.has(group)) signalGroup(group, signal);
        asked.add(group);
      }
      await sleep(POLL_MS);
    } while (performance.now() < until);
  }
}

export function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch (error) {
    // macOS answers EPERM for a group of zombies.
    if (hasCode(error, "ESRCH", "EPERM")) return false;
    throw error;
  }
}

async function findMarked(marker: string): Promise<Marked[]> {
  const found = process.platform === "linux" ? fromProc(marker) : await fromPs(marker);
  // To kill, 0 and 1 mean this group and everyone.
  return found.filter(({ group }) => group > 1);
}

function fromProc(marker: string): Marked[] {
  const found: Marked[] = [];
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      const variables = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0");
      if (!variables.includes(marker)) continue;
      const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
      const [, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      found.push({ parent: Number(parent), group: Number(group), variables });
    } catch (error) {
      if (!hasCode(error, "ENOENT", "ESRCH", "EACCES", "EPERM")) throw error;
    }
  }
  return found;
}

async function fromPs(marker: string): Promise<Marked[]> {
  const { stdout } = await execa("/bin/ps", ["-axEww", "-o", "ppid=,pgid=,command="], { lines: true });
  return stdout
    .filter((line) => `${line} `.includes(` ${marker} `))
    .map((line) => {
      const [parent, group, ...variables] = line.trim().split(/ +/);
      return { parent: Number(parent), group: Number(group), variables };
    });
}
