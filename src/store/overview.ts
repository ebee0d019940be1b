import { OWN_COLUMNS } from "../core/model/card.js";
import { type Column, NEEDS_A_PERSON, type OverviewFilter, type OverviewTable } from "../core/ports/overview-store.js";
import { HAS_AGENT } from "./runs.js";
import { AT_PATH, OF_READABLE, READABLE, recent, scopeParameters } from "./scope.js";
import type { Sql } from "./sql.js";
import { IN_TURNS } from "./turns.js";

const COLUMN = "coalesce(own_column, lane)";

/** They asked for that card, or wrote its issue or its pull request. */
const cameFromMe = (card: string): string => `(${card}.requested_by = :mine COLLATE NOCASE
  OR EXISTS (SELECT 1 FROM openers WHERE openers.repo_id = ${card}.repo_id
    AND number IN (${card}.issue, ${card}.pull_number) AND login = :mine COLLATE NOCASE))`;

/** A step may be a plan itself. */
const IS_IN_MY_PLAN = `plan_id IS NOT NULL AND EXISTS (
  WITH RECURSIVE above (id) AS (SELECT cards.plan_id UNION SELECT step.plan_id FROM above JOIN cards AS step USING (id))
  SELECT 1 FROM above CROSS JOIN cards AS whole USING (id) WHERE ${cameFromMe("whole")})`;

/** A question card's items are its questions. */
const IS_MINE = `(:mine IS NULL OR ${cameFromMe("cards")} OR (${IS_IN_MY_PLAN})
  OR (reviewer = '@' || :mine COLLATE NOCASE AND lane NOT IN ('done', 'archived'))
  OR ((kind = 'question' OR ${COLUMN} IN (${NEEDS_A_PERSON.map((name) => `'${name}'`)})) AND EXISTS (
    SELECT 1 FROM feedback WHERE card_id = cards.id AND source = 'person' AND feedback.author = :mine COLLATE NOCASE)))`;

const IS_NAMED = `(term.value ->> 'isName' AND cards.id = coalesce(term.value ->> 'cardId', cards.id)
  AND repo_id IS coalesce(term.value ->> 'repoId', repo_id)
  AND (term.value ->> 'number' IS NULL OR term.value ->> 'number' IN (coalesce(issue, -1), coalesce(pull_number, -1))))`;

/** A question that is over shows only in a search. */
const IS_SHOWN = "(kind != 'question' OR lane NOT IN ('done', 'archived') OR :terms != '[]')";

const MATCHES = `${IS_SHOWN} AND ${READABLE} AND ${AT_PATH} AND (:repoId IS NULL OR repo_id = :repoId) AND ${IS_MINE}
  AND (:profile IS NULL OR :profile IN (author, reviewer))
  AND (:terms = '[]' OR NOT EXISTS (
    SELECT 1 FROM json_each(:terms) AS term WHERE NOT ${IS_NAMED} AND instr(folded(title), term.value ->> 'text') = 0))`;

/** An author's time ends when its work begins to wait for a writer to allow it. */
const STAY_ENDED = `coalesce((SELECT iif(kind = 'allow_requested', at, NULL) FROM events
  WHERE card_id = move.card_id AND seq < move.seq AND kind IN ('created', 'status_changed', 'allow_requested')
  ORDER BY seq DESC LIMIT 1), at)`;

/** SQLite's own lower() knows only ASCII. */
const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function parameters({ profile, mine, terms, ...scope }: OverviewFilter): Record<string, unknown> {
  const encoded = terms.map(({ text, ...name }) => ({
    ...name,
    text: folded(text),
    isName: Object.values(name).some((part) => part !== undefined),
  }));
  return { ...scopeParameters(scope), profile: profile ?? null, mine: mine ?? null, terms: JSON.stringify(encoded) };
}

function firstIds(column: Column): string {
  const from = OWN_COLUMNS.some((own) => own === column)
    ? "cards_own_column WHERE own_column = :column"
    : "cards_board WHERE lane = :column AND own_column IS NULL";
  const order = column === "ready" ? IN_TURNS : "last_seq DESC";
  return `SELECT id FROM cards INDEXED BY ${from} AND ${MATCHES} ORDER BY ${order} LIMIT +:limit`;
}

export function overviewTable(sql: Sql): OverviewTable {
  sql.db.function("folded", { deterministic: true }, folded);
  return {
    counts: (filter) =>
      sql.all(
        `SELECT ${COLUMN} AS name, count(*) AS count FROM cards INDEXED BY cards_board WHERE ${MATCHES} GROUP BY name`,
        parameters(filter),
      ),
    firstIds: (column, filter, limit) => sql.column(firstIds(column), { ...parameters(filter), column, limit }),
    stays: (since, readable) =>
      sql.all(
        `SELECT data ->> 'from' AS lane, max(0, ${STAY_ENDED} - (
           SELECT at FROM events WHERE card_id = move.card_id AND seq < move.seq AND kind IN ('created', 'status_changed')
           ORDER BY seq DESC LIMIT 1)) AS span
         FROM events AS move INDEXED BY events_moves WHERE kind = 'status_changed' AND at > :since AND ${OF_READABLE}`,
        recent(since, readable),
      ),
    returns: (since, readable, causes) =>
      sql.column(
        `SELECT (SELECT count(*) FROM events
           WHERE card_id = cards.id AND kind = 'unblocked' AND data ->> 'cause' IN (SELECT value FROM json_each(:causes)))
         FROM cards WHERE lane = 'done' AND kind != 'question' AND ${READABLE} AND id IN (
           SELECT card_id FROM events INDEXED BY events_moves
           WHERE kind = 'status_changed' AND at > :since AND data ->> 'to' = 'done')`,
        { ...recent(since, readable), causes: JSON.stringify(causes) },
      ),
    answerSpans: (since, readable) =>
      sql.column(
        `SELECT max(0, answered_at - at) FROM feedback WHERE answered_at > :since AND answer IS NOT NULL AND ${OF_READABLE}`,
        recent(since, readable),
      ),
    merged: (since, readable) =>
      sql.all(
        `SELECT id AS card, title, number, coalesce(closed_at, updated_at) AS mergedAt,
           (SELECT round(sum(cost_usd), 6) FROM runs WHERE card_id = cards.id) AS costUsd,
           (SELECT count(*) FROM runs WHERE card_id = cards.id AND cost_usd IS NULL AND ${HAS_AGENT}) AS unpricedRuns,
           (SELECT count(*) FROM runs WHERE card_id = cards.id AND is_cost_estimated) AS estimatedRuns
         FROM cards INDEXED BY cards_changed CROSS JOIN pulls USING (repo_id)
         WHERE pull_number IS NOT NULL AND updated_at > :since AND number = pull_number AND state = 'merged'
           AND mergedAt > :since AND kind = 'change' AND lane != 'archived' AND ${READABLE}
         ORDER BY mergedAt, id`,
        recent(since, readable),
      ),
  };
}
