import type { Card, Lane } from "../core/model/card.js";
import { isFinished, UNFINISHED_LANES } from "../core/model/lanes.js";
import type { CardTable, ParentTable } from "../core/ports/store.js";
import { AT_PATH, encoded, READABLE, scopeParameters } from "./scope.js";
import { Rows, type Sql } from "./sql.js";

const UNFINISHED = UNFINISHED_LANES.map((lane) => `'${lane}'`).join(", ");

const WATCHED = `INDEXED BY cards_unfinished WHERE lane NOT IN ('done', 'archived')
  AND (issue IS NOT NULL OR pull_number IS NOT NULL
    OR EXISTS (SELECT 1 FROM dispatch_notes WHERE card_id = cards.id AND held_for = 'active_pr'))`;

const HAS_OPEN_PULL = `EXISTS (SELECT 1 FROM pulls WHERE pulls.repo_id = cards.repo_id AND number = pull_number AND state = 'open')`;

/** A cancelled run reports its work later, and never if the server dies first. */
const MAY_HOLD_WORK = `(unpushed IS NOT NULL OR EXISTS (SELECT 1 FROM runs
  WHERE card_id = cards.id AND runs.id > saved_run_id AND role = 'author' AND state = 'cancelled'))`;

/** An older card can adopt what a newer one had, so age does not tell. */
const holderAmong = (cards: Card[]): Card | undefined =>
  cards.find((card) => !isFinished(card)) ?? cards.toSorted((a, b) => b.handoffSeq - a.handoffSeq)[0];

export function cardTable(sql: Sql): CardTable {
  const rows = new Rows<Card>(sql, "cards", {
    json: ["skills", "plan", "reviewed", "asked", "unpushed", "verified", "stop", "returnTo", "blockKinds"],
    flags: ["paused", "locked", "onDisk", "byStranger", "needsAllowing", "takesPullSlot"],
  });
  const holder = (column: string, repoId: number, number: number): Card | undefined =>
    rows.select(
      `WHERE ${column} = :number AND id = (SELECT card_id FROM tenures WHERE id =
         (SELECT max(id) FROM tenures INDEXED BY tenures_in WHERE repo_id = :repoId AND number = :number))`,
      { repoId, number },
    )[0];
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
    byIssue: (repoId, issue) => holder("issue", repoId, issue),
    byPull: (repoId, number) => holder("pull_number", repoId, number),
    askedIn: (repoId, number) =>
      rows.select("WHERE asked IS NOT NULL AND repo_id = ? AND asked ->> 'number' = ?", repoId, number)[0],
    byBranch: (repoId, branch) =>
      holderAmong(
        rows.select("INDEXED BY cards_branch WHERE repo_id = ? AND branch = ? ORDER BY id DESC", repoId, branch),
      ),
    unfinishedIn: (repoId) => rows.select(`WHERE repo_id = ? AND lane IN (${UNFINISHED})`, repoId),
    openPullsInto: (repoId, base) =>
      sql.column(
        `SELECT pull_number FROM cards
         WHERE repo_id = ? AND lane IN (${UNFINISHED}) AND base = ? AND ${HAS_OPEN_PULL}`,
        repoId,
        base,
      ),
    stackedOn: (id) => sql.column("SELECT id FROM cards WHERE stacked_on = ?", id),
    hasUnfinishedIn: (repoId) =>
      sql.value(`SELECT 1 FROM cards WHERE repo_id = ? AND lane IN (${UNFINISHED}) LIMIT 1`, repoId) === 1,
    at: (repoId, head) => rows.select("WHERE repo_id = ? AND head = ?", repoId, head),
    hasUnfinishedWithoutOpenPull: (repoId) =>
      sql.value(
        `SELECT 1 FROM cards WHERE repo_id = ? AND lane IN (${UNFINISHED}) AND NOT ${HAS_OPEN_PULL} LIMIT 1`,
        repoId,
      ) === 1,
    watched: (after, limit) => rows.select(`${WATCHED} AND id > ? ORDER BY id LIMIT +?`, after, limit),
    behind: () =>
      rows.select("INDEXED BY cards_behind WHERE ownership = 'restored' AND lane NOT IN ('done', 'archived')"),
    countWatched: () => sql.value<number>(`SELECT count(*) FROM cards ${WATCHED}`) ?? 0,
    withPullChangedSince: (time) => rows.select("WHERE pull_number IS NOT NULL AND updated_at > ?", time),
    idsIn: (lane) => sql.column("SELECT id FROM cards WHERE lane = ?", lane),
    idsInColumn: (column) => sql.column("SELECT id FROM cards WHERE own_column = ?", column),
    workspacePaths: () => sql.column("SELECT DISTINCT workspace_path FROM cards WHERE workspace_path IS NOT NULL"),
    respellPath: (former, path) =>
      void sql.run(
        "UPDATE cards SET former_path = coalesce(former_path, workspace_path), workspace_path = ? WHERE workspace_path = ?",
        path,
        former,
      ),
    hasAnyIn: (repoId) => sql.value("SELECT 1 FROM cards WHERE repo_id = ? LIMIT 1", repoId) === 1,
    countByLane: (readable) =>
      sql.all(`SELECT lane, count(*) AS count FROM cards WHERE ${READABLE} GROUP BY lane`, {
        readable: encoded(readable),
      }),
    nextFinishedOnDiskId: (answeredBefore) =>
      sql.value(
        `SELECT id FROM cards INDEXED BY cards_discard WHERE on_disk = 1 AND lane IN ('done', 'archived')
         AND (asked IS NULL AND (return_to IS NULL OR NOT ${MAY_HOLD_WORK}) OR lane = 'archived' OR updated_at < ?)`,
        answeredBefore,
      ),
    pullSlotsTaken: (repoId) =>
      sql.value<number>(
        "SELECT count(*) FROM cards INDEXED BY cards_pull_slot WHERE repo_id = ? AND takes_pull_slot",
        repoId,
      ) ?? 0,
    held: (limit) =>
      sql
        .column<number>(
          "SELECT card_id FROM dispatch_notes WHERE held_for IS NOT NULL ORDER BY held_for, card_id LIMIT +?",
          limit,
        )
        .flatMap((id) => rows.get(id) ?? []),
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
