/** Codex prints which files an edit changed. How it changed them is only in its record of the conversation. */

import { constants } from "node:fs";
import { open, readdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MB } from "../../core/limits.js";
import type { Progress } from "../agent/progress.js";
import { entriesOf, parseOrNull, textAt, valueAt } from "../json.js";
import { isWithin } from "../sandbox/view.js";

const RECORDS = ".codex/sessions";
/** Year, month and day. */
const DEPTH = 3;
const END_BYTES = 2 * MB;
/** The record is written beside the output, and may be a moment behind. */
const PAUSES_MS = [0, 50, 250];

async function findRecord(folder: string, thread: string, depth = DEPTH): Promise<string | null> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isFile() && entry.name.endsWith(`${thread}.jsonl`)) return path;
    const found = depth > 0 && entry.isDirectory() && (await findRecord(path, thread, depth - 1));
    if (found) return found;
  }
  return null;
}

/** The agent is running, and may put a link or a pipe at any point of the path. */
async function readEnd(home: string, path: string): Promise<string> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const opened = await realpath(process.platform === "linux" ? `/proc/self/fd/${file.fd}` : path);
    const entry = await file.stat();
    if (!entry.isFile() || !isWithin(opened, await realpath(home))) return "";
    const length = Math.min(entry.size, END_BYTES);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), { position: entry.size - length });
    return buffer.toString("utf8", 0, bytesRead);
  } finally {
    await file.close();
  }
}

/** Returns a function that gives the event of a finished edit again, with each file's change in it. */
export function diffsOfEdits(home: string, progress: Progress): (event: unknown) => Promise<unknown> | null {
  // A resumed conversation's record has the edits of earlier runs too.
  const since = new Date().toISOString();
  const used = new Set<unknown>();
  let queue: Promise<unknown> = Promise.resolve();

  async function recorded(paths: string[]): Promise<unknown> {
    const path = progress.conversation && (await findRecord(join(home, RECORDS), progress.conversation));
    const lines = path ? (await readEnd(home, path)).split("\n") : [];
    for (const line of lines.filter((each) => each.includes('"FileChange"')).map(parseOrNull)) {
      const item = valueAt(line, "payload", "item");
      const [id, changes] = [valueAt(item, "id"), valueAt(item, "changes")];
      const isSame = entriesOf(changes).length === paths.length && paths.every((each) => valueAt(changes, each));
      const isDone = textAt(item, "status") === "completed";
      if (!isSame || !isDone || used.has(id) || (textAt(line, "timestamp") ?? "") < since) continue;
      used.add(id);
      return changes;
    }
    return null;
  }

  async function withDiffs(item: unknown): Promise<unknown> {
    const listed = entriesOf(valueAt(item, "changes")).map(([, change]) => change);
    const pathOf = (change: unknown): string => textAt(change, "path") ?? "";
    for (const pause of PAUSES_MS) {
      await sleep(pause);
      const found = await recorded(listed.map(pathOf));
      if (!found) continue;
      const changes = listed.map((change) => ({
        ...(valueAt(found, pathOf(change)) as object),
        ...(change as object),
      }));
      return { type: "item.updated", item: { ...(item as object), changes } };
    }
    return null;
  }

  return (event) => {
    const item = textAt(event, "type") === "item.completed" && valueAt(event, "item");
    if (textAt(item, "type") !== "file_change" || textAt(item, "status") !== "completed") return null;
    // One at a time, so that two edits of one file get their diffs in order. Without its diff an edit is still listed.
    queue = queue.then(() => withDiffs(item)).catch(() => null);
    return queue;
  };
}
