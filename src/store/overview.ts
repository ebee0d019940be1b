import type { CardTable } from "../core/store.js";
import type { Column, OverviewFilter, OverviewTable } from "../core/views/overview-store.js";
import type { Sql } from "./sql.js";

const COLUMN = "iif(stalled, 'held', lane)";

const MATCHES = `(:repoId IS NULL OR repo_id = :repoId)
  AND (:profile IS NULL OR :profile IN (author, reviewer))
  AND (:words = '[]' OR NOT EXISTS (
    SELECT 1 FROM json_each(:words) AS word
    WHERE word.value NOT IN ('k' || cards.id, coalesce('#' || issue, ''), coalesce('#' || (pull ->> 'number'), ''))
      AND instr(folded(title), word.value) = 0))`;

/** SQLite's own lower() knows only ASCII. */
const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function parameters({ repoId, profile, words }: OverviewFilter): Record<string, unknown> {
  return {
    repoId: repoId ?? null,
    profile: profile ?? null,
    words: JSON.stringify(words.map(folded).filter(Boolean)),
  };
}

const firstIds = (column: Column): string =>
  `SELECT id FROM cards INDEXED BY ${column === "held" ? "cards_stalled" : "cards_board"}
   WHERE ${column === "held" ? "stalled" : "lane = :column AND NOT stalled"} AND ${MATCHES}
   ORDER BY ${column === "ready" ? "priority DESC, id" : "last_seq DESC"} LIMIT +:limit`;

export function overviewTable(sql: Sql, cards: CardTable): OverviewTable {
  sql.db.function("folded", { deterministic: true }, folded);
  return {
    counts: (filter) =>
      sql.named(
        `SELECT ${COLUMN} AS name, count(*) AS count FROM cards INDEXED BY cards_board WHERE ${MATCHES} GROUP BY name`,
        parameters(filter),
      ),
    first: (column, filter, limit) =>
      sql
        .named<{ id: number }>(firstIds(column), { ...parameters(filter), column, limit })
        .flatMap(({ id }) => cards.get(id) ?? []),
    stays: (since) =>
      sql.all(
        `SELECT data ->> 'from' AS lane, max(0, at - (
           SELECT at FROM events WHERE card_id = move.card_id AND seq < move.seq AND kind IN ('created', 'status_changed')
           ORDER BY seq DESC LIMIT 1)) AS span
         FROM events AS move INDEXED BY events_moves WHERE kind = 'status_changed' AND at > ?`,
        since,
      ),
    returns: (since) =>
      sql.column(
        `SELECT (SELECT count(*) FROM events
                 WHERE card_id = cards.id AND kind = 'unblocked' AND data ->> 'cause' IN ('bounce', 'route'))
         FROM cards WHERE lane = 'done' AND id IN (
           SELECT card_id FROM events INDEXED BY events_moves
           WHERE kind = 'status_changed' AND at > ? AND data ->> 'to' = 'done')`,
        since,
      ),
    answerSpans: (since) =>
      sql.column("SELECT max(0, answered_at - at) FROM feedback WHERE answered_at > ? AND answer IS NOT NULL", since),
    merged: (since) =>
      sql.all(
        `SELECT id AS card, title, pull ->> 'number' AS number, coalesce(pull ->> 'closedAt', updated_at) AS mergedAt,
           (SELECT round(sum(cost_usd), 6) FROM runs WHERE card_id = cards.id) AS costUsd
         FROM cards INDEXED BY cards_changed
         WHERE pull IS NOT NULL AND updated_at > ? AND pull ->> 'state' = 'merged' AND mergedAt > ? ORDER BY mergedAt, id`,
        since,
        since,
      ),
  };
}
