import { join } from "node:path";
import Database from "better-sqlite3";
import { messageOf } from "../core/tools/errors.js";
import { makePrivate } from "./private-file.js";

/** Lets one of two servers that start together win. */
const PATIENCE_MS = 500;

/**
 * Takes the home for one server, and returns the function that frees it. The lock is the kernel's, so it ends with
 * the process, and no child inherits it.
 */
export function lockHome(home: string): () => void {
  const path = join(home, "server.lock");
  let db: Database.Database | undefined;
  try {
    makePrivate(path);
    db = new Database(path, { timeout: PATIENCE_MS });
    db.pragma("journal_mode = MEMORY");
    db.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    db?.close();
    throw new Error(
      error instanceof Database.SqliteError && error.code === "SQLITE_BUSY"
        ? `Another kanbounce server is running on ${home}. Stop it, or set KANBOUNCE_HOME to another folder.`
        : `Cannot lock ${path}: ${messageOf(error)}`,
    );
  }
  return () => void db.close();
}
