/** Boards of any size. The first hundred cards get where they are by the board's own rules; the rest are copies. */

import { join } from "node:path";
import Database from "better-sqlite3";
import { parseConfig } from "../dist/config/file.js";
import { Board } from "../dist/core/board/board.js";
import { finishPublishing } from "../dist/core/door/run-reports.js";
import { systemClock } from "../dist/core/tools/clock.js";
import { localHost } from "../dist/dispatch/host.js";
import { openStore } from "../dist/store/sqlite.js";
import { newFolder } from "./processes.mjs";
import { configWith, REPO } from "./site.mjs";

const BLOCK = 100;
const EVENTS_PER_CARD = 20;
const WEEK_MS = 7 * 86_400_000;
const REPO_URL = `http://127.0.0.1/${REPO}`;

/** Of each hundred, these are in acceptance, the next ten wait for a slot, and the rest are done. */
export const ACCEPTED = 10;

export function openLibrary(home) {
  const store = openStore(join(home, "board.db"));
  const context = { store, clock: systemClock, config: parseConfig(configWith(), home), host: localHost() };
  return { context, store, board: new Board(context) };
}

/** Ends an author's run as if its commit had been pushed. */
export function succeed({ context, board }, { run, card }) {
  const head = run.id.toString(16).padStart(40, "0");
  board.finishRun(run.id, { kind: "finished", result: {}, work: { commit: head, onto: run.startHead, changed: true } });
  const place = { number: card.id, url: `${REPO_URL}/pull/${card.id}`, branch: card.branch, base: "main", head };
  const state = { state: "open", draft: false, fromFork: false, openedAt: Date.now(), mergedAt: null, closes: [] };
  finishPublishing(context, run.id, { kind: "pushed", head }, card.pullNumber ? undefined : { ...place, ...state });
}

function addFirstCards(library) {
  const { store, board } = library;
  const settings = { overrides: {}, settingsError: null, paused: false, rules: [], watchedSince: 0 };
  const place = { id: 1, fullName: REPO, url: REPO_URL, defaultBranch: "main", installationId: 1, installed: true };
  store.repos.put({ ...place, ...settings });
  store.board.put({ appOwners: ["acme"] });
  for (let n = 1; n <= BLOCK; n++) {
    const { id } = board.createTask({ title: `Add widget ${n}`, body: "Count to five. ".repeat(20), repo: REPO });
    succeed(library, board.claimTask(id));
    if (n > 2 * ACCEPTED) board.completeTask(id);
    else if (n > ACCEPTED) board.routeFeedback(id, { feedback: "Please rename it." });
  }
}

const counting = (to) => `WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ${to})`;

function copyRows(db, table, copies, changes) {
  const columns = db.pragma(`table_info(${table})`).map(({ name }) => changes[name] ?? name);
  db.exec(`${counting(copies)} INSERT INTO ${table} SELECT ${columns} FROM copies CROSS JOIN ${table}`);
}

/** A card's pull request has the card's number. */
function copyCards(db, copies) {
  const shifted = (...columns) => Object.fromEntries(columns.map((column) => [column, `${column} + n * ${BLOCK}`]));
  const branch = "branch || n";
  copyRows(db, "cards", copies, { ...shifted("id", "pull_number"), branch });
  copyRows(db, "pulls", copies, { ...shifted("number"), branch });
  for (const table of ["events", "runs", "feedback", "comments", "tenures", "dispatch_notes"])
    copyRows(db, table, copies, { ...shifted("card_id", "number"), id: "NULL", seq: "NULL" });
}

/** Returns the home of a board whose cards have 20 events each. */
export function boardOf(cards) {
  const home = newFolder();
  const library = openLibrary(home);
  library.store.transaction(() => addFirstCards(library));
  library.store.close();
  const db = new Database(join(home, "board.db"));
  db.pragma("journal_mode = OFF");
  db.exec(`DELETE FROM outbox;
    UPDATE cards SET on_disk = 0;
    UPDATE runs SET started_at = started_at - ${WEEK_MS};
    ${counting(EVENTS_PER_CARD)} INSERT INTO events SELECT NULL, id, 'commented', created_at, '{}' FROM cards, copies
      WHERE n > (SELECT count(*) FROM events WHERE card_id = cards.id)`);
  if (cards > BLOCK) copyCards(db, cards / BLOCK - 1);
  db.close();
  return home;
}
