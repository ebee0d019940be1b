import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import type { Context } from "../core/ports/context.js";
import { QUEUES } from "../core/ports/queue.js";
import { Alarm } from "../core/tools/alarm.js";
import { DAY_MS, HOUR_MS } from "../core/tools/clock.js";
import type { Log } from "../core/tools/log.js";
import type { Mirrors } from "../runner/git/mirror/mirrors.js";
import { removeLog } from "../runner/log/log.js";
import { unlessMissing } from "../runner/tools/files.js";

/** A finished entry keeps its delivery's id, and Enterprise Server can redeliver for seven days. */
const ENTRIES = [
  { state: "done", keep: 8 * DAY_MS, batch: 500 },
  // These still hold their payloads.
  { state: "buried", keep: 30 * DAY_MS, batch: 10 },
] as const;
const KEEP_LOGS = 30 * DAY_MS;
const KEEP_IDLE_MIRRORS = 30 * DAY_MS;
const LOGS_PER_BATCH = 200;

/** Removes old queue entries, receipts, run logs and idle mirrors every hour, in batches between which requests are served. */
export class Pruner {
  readonly #alarm: Alarm;
  #pass: Promise<void> = Promise.resolve();
  #stopped = false;

  constructor(
    private readonly context: Context,
    private readonly home: string,
    private readonly log: Log,
    private readonly mirrors: Pick<Mirrors, "removeIdle">,
  ) {
    this.#alarm = new Alarm(context.clock, () => {
      this.#pass = this.#prune();
    });
  }

  start(): void {
    this.#alarm.nudge();
  }

  stop(): Promise<void> {
    this.#stopped = true;
    this.#alarm.stop();
    return this.#pass;
  }

  async #prune(): Promise<void> {
    const { clock } = this.context;
    // Files go first: removing them takes no room, and may be what ends a full disk.
    const steps = [
      () => this.#pruneLogs(clock.now() - KEEP_LOGS),
      () => this.mirrors.removeIdle(clock.now() - KEEP_IDLE_MIRRORS),
      () => this.#pruneEntries(clock.now()),
    ];
    for (const step of steps) {
      await step().catch((err: unknown) => this.log.warn({ err }, "pruning failed"));
    }
    this.#alarm.set(clock.now() + HOUR_MS);
  }

  async #pruneEntries(now: number): Promise<void> {
    this.context.store.receipts.expire(now);
    for (const name of QUEUES) {
      for (const { state, keep, batch } of ENTRIES) {
        while (!this.#stopped && this.context.store[name].prune(state, now - keep, batch) === batch) await turn();
      }
    }
  }

  async #pruneLogs(before: number): Promise<void> {
    const folder = join(this.home, "logs");
    for (const [index, name] of ((await unlessMissing(readdir(folder))) ?? []).entries()) {
      if (index % LOGS_PER_BATCH === 0) await turn();
      if (this.#stopped) return;
      const id = /^(\d+)\.log$/.exec(name)?.[1];
      if (!id) continue;
      const path = join(folder, name);
      const run = this.context.store.runs.get(Number(id));
      // A restored board may not know the run.
      const endedAt = run ? run.endedAt : (await stat(path)).mtimeMs;
      if (endedAt !== null && endedAt < before) await removeLog(path);
    }
  }
}
