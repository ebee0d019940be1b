/** The dispatcher's notes. A card gets its row with its first note. */

import type { DispatchNote } from "../core/model/dispatch.js";
import type { NoteTable } from "../core/ports/store.js";
import { type Parameter, Rows, type Sql } from "./sql.js";
import { NEXT_QUEUED, SOURCE } from "./turns.js";

const BLANK = { backoff: null, settling: null, heldFor: null, wakeAt: null, queued: false, runner: "local" } as const;

/** The queue's index needs them beside `queued`. Any change to a card takes it out of the queue, so they stay true. */
const COPY_PLACE = `UPDATE dispatch_notes SET (priority, source) = (SELECT priority, ${SOURCE} FROM cards WHERE id = card_id)
  WHERE card_id = ?`;

export function noteTable(sql: Sql): NoteTable {
  const rows = new Rows<DispatchNote>(sql, "dispatch_notes", { json: ["backoff", "settling"], flags: ["queued"] });
  const ids = (clause: string, ...values: Parameter[]): number[] =>
    sql.column(`SELECT card_id FROM dispatch_notes ${clause}`, ...values);
  return {
    of: (cardId) => rows.get(cardId) ?? { cardId, ...BLANK },
    amend(cardId, changes) {
      rows.put({ ...changes, cardId });
      if (changes.queued) sql.run(COPY_PLACE, cardId);
    },
    dueIds: (now, limit) => ids("WHERE wake_at <= ? ORDER BY wake_at LIMIT +?", now, limit),
    nextQueuedId: (runner) => sql.value(NEXT_QUEUED, { runner }),
    queuedIds: (limit) => ids("INDEXED BY notes_queue WHERE queued = 1 LIMIT +?", limit),
    noteTurn: (id, runId) =>
      void sql.run(`INSERT OR REPLACE INTO turns SELECT ${SOURCE}, ? FROM cards WHERE id = ?`, runId, id),
    nextWakeAt: () => sql.value("SELECT min(wake_at) FROM dispatch_notes WHERE wake_at IS NOT NULL") ?? null,
    wakeQueued: (now) => void sql.run("UPDATE dispatch_notes SET wake_at = ? WHERE queued = 1", now),
    wakeHeld(now, reason) {
      if (reason === undefined) sql.run("UPDATE dispatch_notes SET wake_at = ? WHERE held_for IS NOT NULL", now);
      else sql.run("UPDATE dispatch_notes SET wake_at = ? WHERE held_for = ?", now, reason);
    },
  };
}
