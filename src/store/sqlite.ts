import Database from "better-sqlite3";
import type { Store } from "../core/store.js";
import { cardTable, parentTable } from "./cards.js";
import { commentTable, eventTable, feedbackTable, mentionTable } from "./history.js";
import { keyValue, repoTable } from "./lookups.js";
import { migrate } from "./migrations.js";
import { queue } from "./queue.js";
import { runTable } from "./runs.js";
import { Sql } from "./sql.js";

function openDatabase(path: string): Database.Database {
  const db = new Database(path);
  try {
    db.pragma("journal_mode = WAL");
    // better-sqlite3 lowers this in WAL mode, and a commit would then not survive a power cut.
    db.pragma("synchronous = FULL");
    db.pragma("foreign_keys = ON");
    migrate(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export function openStore(path: string): Store {
  const db = openDatabase(path);
  const sql = new Sql(db);
  const listeners = new Set<() => void>();
  const atomically = db.transaction((work: () => unknown) => work());

  function transaction<T>(work: () => T): T {
    const answer = atomically.immediate(work) as T;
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
    close: () => void db.close(),
    cards: cardTable(sql),
    parents: parentTable(sql),
    events: eventTable(sql),
    comments: commentTable(sql),
    feedback: feedbackTable(sql),
    runs: runTable(sql),
    mentions: mentionTable(sql),
    repos: repoTable(sql),
    cooldowns: keyValue(sql, "cooldowns"),
    memos: keyValue(sql, "memos"),
    inbox: queue(sql, "inbox", transaction),
    outbox: queue(sql, "outbox", transaction),
  };
}
