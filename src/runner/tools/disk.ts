import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import type { Failure } from "../../core/model/runs.js";
import { MB } from "../../core/tools/limits.js";

const RESERVE_BYTES = 8 * MB;
/** With less than this left, the disk counts as full. */
const FLOOR_BYTES = 4 * MB;
const FLOOR_FILES = 100;
// These polls watch the operating system, so they are real time and not the board's clock.
const BUSY_POLL_MS = 200;
const IDLE_POLL_MS = 2000;

interface DiskWatch {
  /** Aborts when the disk fills. */
  signal: AbortSignal;
  /** Call it once the run's processes are gone. If the disk has filled, says how the run ends. */
  end(): Promise<Failure | null>;
}

async function kilobytesIn(folder: string): Promise<number> {
  return Number.parseInt((await execa("du", ["-sk", folder], { reject: false })).stdout, 10) || 0;
}

/**
 * Keeps a little room for the board's own writes, as a file that it can give up. When the disk fills, it ends the live
 * runs and only then frees that room, or they would take it too.
 */
export class DiskGuard {
  isFull = false;
  readonly #reserve: string;
  readonly #watched = new Map<string, { abort: AbortController; ended: Promise<void> }>();
  /** Resolves to the largest folder of the runs that were ended, once the reserve is given up. */
  #clearing: Promise<{ folder: string; kilobytes: number } | undefined> = Promise.resolve(undefined);
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly home: string,
    private readonly onRoom: () => void,
  ) {
    this.#reserve = join(home, "reserve");
  }

  start(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.start(), this.#watched.size > 0 ? BUSY_POLL_MS : IDLE_POLL_MS).unref();
    this.look();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  look(): void {
    try {
      const { bavail, bsize, files, ffree } = statfsSync(this.home);
      const free = files > 0 && ffree < FLOOR_FILES ? 0 : bavail * bsize;
      const hasReserve = existsSync(this.#reserve);
      if (free < (hasReserve ? FLOOR_BYTES : RESERVE_BYTES + 2 * FLOOR_BYTES)) {
        if (!this.isFull) this.#clearing = this.#clear();
        this.isFull = true;
        return;
      }
      // The reserve's bytes are random, since a file system may compress.
      if (!hasReserve) writeFileSync(this.#reserve, randomBytes(RESERVE_BYTES));
      if (!this.isFull || this.#watched.size > 0) return;
      this.isFull = false;
      this.onRoom();
    } catch {
      // The next look tries again, and /healthz tells of a home that cannot be written.
    }
  }

  /** `folder` holds what the run writes. */
  watch(folder: string): DiskWatch {
    const abort = new AbortController();
    let end = (): void => {};
    this.#watched.set(folder, { abort, ended: new Promise((resolve) => (end = resolve)) });
    if (this.isFull) abort.abort();
    this.start();
    return {
      signal: abort.signal,
      end: async () => {
        // A quick agent may have filled the disk, failed and gone between two looks.
        this.look();
        end();
        const largest = abort.signal.aborted ? await this.#clearing : undefined;
        this.#watched.delete(folder);
        if (!abort.signal.aborted) return null;
        if (largest?.folder !== folder) return { kind: "interrupted", error: "The server's disk filled up." };
        return {
          kind: "refused",
          error: `The server's disk filled up during the run, so it was ended. The card's files take ${Math.ceil(largest.kilobytes / 1024)} MB, the most of any that was running.`,
          remedy: "Archive the card, which removes its files, or free some room.",
        };
      },
    };
  }

  async #clear(): Promise<{ folder: string; kilobytes: number } | undefined> {
    const runs = [...this.#watched];
    for (const [, { abort }] of runs) abort.abort();
    await Promise.all(runs.map(([, { ended }]) => ended));
    rmSync(this.#reserve, { force: true });
    const sizes = await Promise.all(runs.map(async ([folder]) => ({ folder, kilobytes: await kilobytesIn(folder) })));
    return sizes.sort((a, b) => b.kilobytes - a.kilobytes)[0];
  }
}
