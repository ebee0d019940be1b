/** Codex prints which files an edit changed. How it changed them is only in its record of the conversation. */

import { setTimeout as sleep } from "node:timers/promises";
import { MB } from "../../../core/tools/limits.js";
import type { Progress } from "../../agent/progress.js";
import { entriesOf, textAt, valueAt } from "../../tools/json.js";
import { CODEX_RECORDS, entriesWith } from "./records.js";

const END_BYTES = 2 * MB;
/** The record is written beside the output, and may be a moment behind. */
const PAUSES_MS = [0, 50, 250];

/** Returns a function that gives the event of a finished edit again, with each file's change in it. */
export function diffsOfEdits(home: string, progress: Progress): (event: unknown) => Promise<unknown> | null {
  // A resumed conversation's record has the edits of earlier runs too.
  const since = new Date().toISOString();
  const used = new Set<unknown>();
  let queue: Promise<unknown> = Promise.resolve();

  async function recorded(paths: string[]): Promise<unknown> {
    for (const line of await entriesWith(home, CODEX_RECORDS, progress.conversation, "FileChange", END_BYTES)) {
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
    // Edits are looked up one at a time, so that two edits of one file get their diffs in order. Without its diff an
    // edit is still listed.
    queue = queue.then(() => withDiffs(item)).catch(() => null);
    return queue;
  };
}
