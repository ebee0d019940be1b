import { Tinypool } from "tinypool";
import type { Tally } from "../core/views/tallies.js";
import type { TallyTask } from "./tally-thread.js";

/** A thread runs built code, and this is the same file from src/ and from dist/. */
const THREAD = new URL("../../dist/server/tally-thread.js", import.meta.url).href;
/** Longer than an open page waits between reads. A board that nobody looks at has no thread. */
const IDLE_MS = 60_000;

/** Two threads, so that the plots keep no search waiting. */
export function tallyPool(path: string): { tally: Tally; stop(): Promise<void> } {
  const pool = new Tinypool({ filename: THREAD, minThreads: 0, maxThreads: 2, idleTimeout: IDLE_MS });
  return { tally: (name, ...given) => pool.run({ path, name, given } satisfies TallyTask), stop: () => pool.destroy() };
}
