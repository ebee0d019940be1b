import Database from "better-sqlite3";
import type { Store, WritableStore } from "../core/ports/store.js";
import { MB } from "../core/tools/limits.js";
import { cardTable, parentTable } from "./cards.js";
import { commentTable, eventTable, feedbackTable, findingTable, mentionTable, reviewTable } from "./history.js";
import { pullTable, recordTables, repoTable } from "./lookups.js";
import { migrate } from "./migrations.js";
import { noteTable } from "./notes.js";
import { overviewTable } from "./overview.js";
import { makePrivate } from "./private-file.js";
import { queue } from "./queue.js";
import { QuietChanges } from "./quiet-changes.js";
import { runTable } from "./runs.js";
import { Sql } from "./sql.js";
import { factTable, tenureTable, wordTable } from "./timeline.js";
import { WriteProbe } from "./write-probe.js";

const CHECKPOINT_PAGES = 4000;
/** Room for that many. */
const LOG_BYTES = 16 * MB;

export function openDatabase(path: string): Database.Database {
  if (path !== ":memory:") makePrivate(path);
  const db = new Database(path);
  try {
    db.pragma("journal_mode = WAL");
    // better-sqlite3 lowers this in WAL mode, and a commit would then not survive a power cut.
    db.pragma("synchronous = FULL");
    db.pragma("foreign_keys = ON");
    // Without this, the text of a finished webhook would linger in the file's free space.
    db.pragma("secure_delete = ON");
    db.pragma(`journal_size_limit = ${LOG_BYTES}`);
    // A page that is written often, as an index's are in a burst, is then copied to the file less often.
    db.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    // A quarter of the default. The system caches the file too.
    db.pragma("cache_size = -4000");
    // Without this, each nested transaction of any size would open a file.
    db.pragma("temp_store = MEMORY");
    migrate(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** SQLite's own messages name neither the file nor a way out. */
export function explainFault(path: string, error: unknown): unknown {
  if (!(error instanceof Database.SqliteError)) return error;
  const isDamaged = /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);
  const remedy = isDamaged ? "Restore a backup." : "Check the disk's free space and the file's permissions.";
  return new Error(`Cannot use ${path}: ${error.message}. ${remedy}`);
}

export const openStore = (path: string): WritableStore => storeOn(openDatabase(path));

/** For another thread, beside the connection that has migrated the file and writes to it. */
export const openReader = (path: string): Store => storeOn(new Database(path, { readonly: true }));

export function storeOn(db: Database.Database): WritableStore {
  const sql = new Sql(db);
  const listeners = new Set<() => void>();
  const atomically = db.transaction((work: () => unknown) => work());
  const cards = cardTable(sql);
  const quietChanges = new QuietChanges();
  const probe = new WriteProbe(db);

  function attempt<T>(work: () => T): T {
    const wasDirty = sql.dirty;
    try {
      return atomically.immediate(work) as T;
    } catch (error) {
      // Waking the workers for a write that was undone would have them spin on a full disk.
      sql.dirty = wasDirty;
      probe.note(error);
      throw error;
    }
  }

  function transaction<T>(work: () => T): T {
    const answer = attempt(work);
    if (!db.inTransaction && sql.dirty) {
      sql.dirty = false;
      for (const listener of listeners) listener();
    }
    return answer;
  }

  return {
    transaction,
    onCommit(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    changedQuietly: quietChanges.since,
    writeFault: () => probe.fault(),
    close: () => void db.close(),
    cards: {
      ...cards,
      save(card, stored) {
        cards.save(card, stored);
        // Every command ends here, whichever of the card's rows it wrote.
        if (sql.dirty && card.lastSeq === stored?.lastSeq) quietChanges.note(card.id);
      },
    },
    overview: overviewTable(sql),
    parents: parentTable(sql),
    events: eventTable(sql),
    comments: commentTable(sql),
    feedback: feedbackTable(sql),
    findings: findingTable(sql),
    runs: runTable(sql),
    mentions: mentionTable(sql),
    repos: repoTable(sql),
    reviews: reviewTable(sql),
    pulls: pullTable(sql),
    notes: noteTable(sql),
    facts: factTable(sql),
    tenures: tenureTable(sql),
    words: wordTable(sql),
    ...recordTables(sql),
    inbox: queue(sql, "inbox", transaction),
    outbox: queue(sql, "outbox", transaction),
  };
}
