import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, linkSync, openSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { messageOf } from "../core/tools/errors.js";
import { migrate } from "./migrations.js";
import { makePrivate } from "./private-file.js";

/** Unpushed commits are in the mirrors, not in the copy. Without them, their runs count as cut off and are redone. */
const FORGET_UNPUSHED_WORK = `
  UPDATE cards SET unpushed = NULL, own_column = iif(live_run_id, NULL, own_column) WHERE unpushed IS NOT NULL;
  UPDATE runs SET state = 'running', work = NULL, result = NULL, error = NULL WHERE state = 'publishing';`;

/** Whatever happens on GitHub from now on is unknown to the copy, and what it has yet to send may get sent. */
const MARK_AS_BEHIND = `
  UPDATE cards SET ownership = 'restored'
    WHERE ownership = 'held' AND lane NOT IN ('done', 'archived')
      AND (issue IS NOT NULL OR pull_number IS NOT NULL OR asked IS NOT NULL);
  UPDATE dispatch_notes SET queued = 0, wake_at = 0
    WHERE queued AND card_id IN (SELECT id FROM cards WHERE ownership = 'restored');
  UPDATE outbox SET begun = 1, key = iif(merges, NULL, key) WHERE state = 'waiting';`;

/** A browser that has signed out since must not be let in again. */
const FORGET_SESSIONS = "DELETE FROM sessions";

function using(db: Database.Database, use: (db: Database.Database) => void): void {
  try {
    use(db);
  } finally {
    db.close();
  }
}

function flush(path: string): void {
  const file = openSync(path, "r");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Copies the board as it stood at one instant, whether or not a server is writing to it. Returns the copy's size. */
export function backUp(source: string, target: string): number {
  if (!existsSync(source))
    throw new Error(`There is no board at ${source}. Run this with the server's KANBOUNCE_HOME.`);
  if (existsSync(target)) throw new Error(`${target} exists already, and was left alone. Choose another name.`);
  if (!existsSync(dirname(target))) throw new Error(`The folder ${dirname(target)} does not exist. Create it first.`);
  const partial = `${target}.${randomUUID()}.partial`;
  try {
    makePrivate(partial);
    using(new Database(source, { readonly: true }), (board) => board.prepare("VACUUM INTO ?").run(partial));
    using(new Database(partial), (copy) => {
      migrate(copy);
      copy.exec(FORGET_UNPUSHED_WORK).exec(FORGET_SESSIONS).exec(MARK_AS_BEHIND);
    });
    flush(partial);
    // Unlike a rename, this fails if the name has been taken meanwhile.
    linkSync(partial, target);
    flush(dirname(target));
  } catch (error) {
    throw new Error(`Cannot back up ${source} to ${target}: ${messageOf(error)}`);
  } finally {
    rmSync(partial, { force: true });
  }
  return statSync(target).size;
}
