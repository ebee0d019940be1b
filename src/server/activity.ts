import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { activityIn, addEntry, type Entry, isCall } from "../core/text/transcript.js";
import { readTranscript } from "./log-reader.js";

// These follow a file, so they are real time and not the board's clock.
const LOOK_EVERY_MS = 1000;
const FORGET_AFTER_MS = 30_000;
const FIRST_TAIL_BYTES = 256 * 1024;
const TAIL_BYTES = 32 * 1024;
const KEPT_ENTRIES = 20;
const KEPT_CHARACTERS = 1000;

interface Watch {
  doing: string | null;
  askedAt: number;
}

function shortened(entry: Entry): Entry {
  if (isCall(entry)) return { ...entry, output: undefined, patch: undefined };
  const text = entry.kind === "output" ? entry.text.slice(-KEPT_CHARACTERS) : entry.text.slice(0, KEPT_CHARACTERS);
  return { ...entry, text: stripVTControlCharacters(text) };
}

/** What each live run is doing. It follows the end of a log, wherever the run is, for as long as somebody asks. */
export class Activity {
  readonly #watches = new Map<number, Watch>();

  constructor(
    private readonly home: string,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** From memory, and so null when it is first asked. */
  doingNow(run: number): string | null {
    const known = this.#watches.get(run);
    const watch = known ?? { doing: null, askedAt: 0 };
    watch.askedAt = performance.now();
    if (!known) {
      this.#watches.set(run, watch);
      this.#follow(run, watch)
        .catch(this.onError)
        .finally(() => this.#watches.delete(run));
    }
    return watch.doing;
  }

  async #follow(run: number, watch: Watch): Promise<void> {
    let [entries, from]: [Entry[], number] = [[], 0];
    while (performance.now() - watch.askedAt < FORGET_AFTER_MS) {
      const tail = watch.doing === null ? FIRST_TAIL_BYTES : TAIL_BYTES;
      const part = await readTranscript(this.home, { run, from, tail, live: true });
      for (const entry of part.entries) addEntry(entries, entry);
      [entries, from] = [entries.slice(-KEPT_ENTRIES).map(shortened), part.next];
      watch.doing = activityIn(entries) ?? watch.doing;
      await sleep(LOOK_EVERY_MS, null, { ref: false });
    }
  }
}
