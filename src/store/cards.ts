import type { Card, Lane } from "../core/model/card.js";
import { isFinished, UNFINISHED_LANES } from "../core/model/lanes.js";
import type { CardTable, ParentTable } from "../core/ports/store.js";
import { AT_PATH, encoded, READABLE, scopeParameters } from "./scope.js";
import { Rows, type Sql } from "./sql.js";
import { NEXT_QUEUED, SOURCE } from "./turns.js";

const UNFINISHED = UNFINISHED_LANES.map((lane) => `'${lane}'`).join(", ");

const WATCHED = `INDEXED BY cards_watched WHERE lane NOT IN ('done', 'archived')
  AND (issue IS NOT NULL OR pull IS NOT NULL OR held_for = 'active_pr')`;

/** An older card can adopt what a newer one had, so age does not tell. */
const holderAmong = (cards: Card[]): Card | undefined =>
  cards.find((card) => !isFinished(card)) ?? cards.toSorted((a, b) => b.handoffSeq - a.handoffSeq)[0];

export function cardTable(sql: Sql): CardTable {
  const rows = new Rows<Card>(sql, "cards", {
    json: [
      "skills",
      "plan",
      "reviewed",
      "checks",
      "pull",
      "unpushed",
      "verified",
      "unverifiedPosts",
      "stop",
      "returnTo",
      "blockKinds",
      "backoff",
      "settling",
    ],
    flags: ["paused", "locked", "queued", "onDisk", "byStranger", "needsAllowing", "takesPullSlot"],
  });
  const matching = (index: string, where: string, repoId: number, value: string | number, limit = -1): Card[] =>
    rows.select(`INDEXED BY ${index} WHERE repo_id = ? AND ${where} ORDER BY id DESC LIMIT ${limit}`, repoId, value);
  const ofPull = (repoId: number, number: number): Card[] =>
    matching("cards_pull", "pull IS NOT NULL AND pull ->> 'number' = ?", repoId, number);
  return {
    add: rows.add,
    get: rows.get,
    save: rows.save,
    page({ lane, scope = { readable: null }, after = 0, limit }) {
      const indexed = `${lane ? "lane = :lane AND " : ""}${scope.repoId === undefined ? "" : "repo_id = :repoId AND "}`;
      const where = `WHERE ${indexed}id > :after AND ${READABLE} AND ${AT_PATH} ORDER BY id LIMIT +:limit`;
      return rows.select(where, { ...scopeParameters(scope), lane, after, limit });
    },
    byIdempotencyKey: (key) => rows.select("WHERE idempotency_key = ?", key)[0],
    byIssue: (repoId, issue) => matching("cards_issue", "issue = ?", repoId, issue, 1)[0],
    byPull: (repoId, number) => holderAmong(ofPull(repoId, number)),
    ofPull,
    byBranch: (repoId, branch) => holderAmong(matching("cards_branch", "branch = ?", repoId, branch)),
    idsOfIssue: (repoId, issue) =>
      sql.column("SELECT id FROM cards INDEXED BY cards_issue WHERE repo_id = ? AND issue = ?", repoId, issue),
    unfinishedIn: (repoId) => rows.select(`WHERE repo_id = ? AND lane IN (${UNFINISHED})`, repoId),
    openPullsInto: (repoId, base) =>
      sql.column(
        `SELECT pull ->> 'number' FROM cards
         WHERE repo_id = ? AND lane IN (${UNFINISHED}) AND base = ? AND pull ->> 'state' = 'open'`,
        repoId,
        base,
      ),
    stackedOn: (id) => sql.column("SELECT id FROM cards WHERE stacked_on = ?", id),
    hasUnfinishedIn: (repoId) =>
      sql.value(`SELECT 1 FROM cards WHERE repo_id = ? AND lane IN (${UNFINISHED}) LIMIT 1`, repoId) === 1,
    at: (repoId, head) => rows.select("WHERE repo_id = ? AND head = ?", repoId, head),
    hasUnfinishedWithoutOpenPull: (repoId) =>
      sql.value(
        `SELECT 1 FROM cards INDEXED BY cards_no_pull
         WHERE repo_id = ? AND lane NOT IN ('done', 'archived') AND pull ->> 'state' IS NOT 'open' LIMIT 1`,
        repoId,
      ) === 1,
    watched: (after, limit) => rows.select(`${WATCHED} AND id > ? ORDER BY id LIMIT +?`, after, limit),
    behind: () => rows.select("INDEXED BY cards_behind WHERE claim = 'restored' AND lane NOT IN ('done', 'archived')"),
    countWatched: () => sql.value<number>(`SELECT count(*) FROM cards ${WATCHED}`) ?? 0,
    withPullChangedSince: (time) => rows.select("WHERE pull IS NOT NULL AND updated_at > ?", time),
    idsIn: (lane) => sql.column("SELECT id FROM cards WHERE lane = ?", lane),
    idsInColumn: (column) => sql.column("SELECT id FROM cards WHERE own_column = ?", column),
    workspacePaths: () => sql.column("SELECT DISTINCT workspace_path FROM cards WHERE workspace_path IS NOT NULL"),
    hasAnyIn: (repoId) => sql.value("SELECT 1 FROM cards WHERE repo_id = ? LIMIT 1", repoId) === 1,
    countByLane: (readable) =>
      sql.all(`SELECT lane, count(*) AS count FROM cards WHERE ${READABLE} GROUP BY lane`, {
        readable: encoded(readable),
      }),
    nextFinishedOnDiskId: () =>
      sql.value("SELECT id FROM cards INDEXED BY cards_discard WHERE on_disk = 1 AND lane IN ('done', 'archived')"),
    pullSlotsTaken: (repoId) =>
      sql.value<number>(
        "SELECT count(*) FROM cards INDEXED BY cards_pull_slot WHERE repo_id = ? AND takes_pull_slot",
        repoId,
      ) ?? 0,
    dueIds: (now, limit) => sql.column("SELECT id FROM cards WHERE wake_at <= ? ORDER BY wake_at LIMIT +?", now, limit),
    nextQueuedId: (runner) => sql.value(NEXT_QUEUED, { runner }),
    queuedIds: (limit) => sql.column("SELECT id FROM cards INDEXED BY cards_queue WHERE queued = 1 LIMIT +?", limit),
    noteTurn: (id, runId) =>
      void sql.run(`INSERT OR REPLACE INTO turns SELECT ${SOURCE}, ? FROM cards WHERE id = ?`, runId, id),
    nextWakeAt: () => sql.value("SELECT min(wake_at) FROM cards WHERE wake_at IS NOT NULL") ?? null,
    held: (limit) => rows.select("WHERE held_for IS NOT NULL ORDER BY held_for, id LIMIT +?", limit),
    wakeQueued: (now) => void sql.run("UPDATE cards SET wake_at = ? WHERE queued = 1", now),
    wakeHeld(now, reason) {
      if (reason === undefined) sql.run("UPDATE cards SET wake_at = ? WHERE held_for IS NOT NULL", now);
      else sql.run("UPDATE cards SET wake_at = ? WHERE held_for = ?", now, reason);
    },
  };
}

export function parentTable(sql: Sql): ParentTable {
  return {
    link: (childId, parentId) => void sql.run("INSERT INTO parents VALUES (?, ?)", childId, parentId),
    unlink: (childId, parentId) =>
      void sql.run("DELETE FROM parents WHERE child_id = ? AND parent_id = ?", childId, parentId),
    of: (childId) =>
      sql.all<{ id: number; lane: Lane }>(
        "SELECT id, lane FROM parents JOIN cards ON id = parent_id WHERE child_id = ? ORDER BY parent_id",
        childId,
      ),
    childIds: (parentId) => sql.column("SELECT child_id FROM parents WHERE parent_id = ?", parentId),
    // Walks down, since a card that is being created has no children.
    isAncestor: (ancestorId, cardId) =>
      sql.value(
        `WITH RECURSIVE below (id) AS (SELECT ? UNION SELECT child_id FROM parents JOIN below ON parent_id = id)
         SELECT 1 FROM below WHERE id = ? LIMIT 1`,
        ancestorId,
        cardId,
      ) === 1,
  };
}
