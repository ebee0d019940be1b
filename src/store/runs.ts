import type { Run, Spending } from "../core/model/runs.js";
import type { RunTable } from "../core/ports/store.js";
import { OF_READABLE, recent } from "./scope.js";
import { Rows, type Sql } from "./sql.js";

/** A run that only verifies starts no agent, and so costs nothing and counts against no limit. */
export const HAS_AGENT = "intent != 'verify'";

const SUMS = `count(*) AS runs, count(*) - count(cost_usd) AS unpriced_runs,
  count(*) FILTER (WHERE is_cost_estimated) AS estimated_runs,
  round(total(coalesce(handed_in_at, ended_at) - started_at) / 1000) AS seconds, sum(input_tokens) AS input_tokens,
  sum(output_tokens) AS output_tokens, round(sum(cost_usd), 6) AS cost_usd`;

const RECENT = `started_at > :since AND ${HAS_AGENT} AND ${OF_READABLE}`;

export function runTable(sql: Sql): RunTable {
  const rows = new Rows<Run>(sql, "runs", {
    json: ["job", "work", "result", "notes", "refusedHosts", "budget", "pictures"],
    flags: ["isCostEstimated"],
  });
  return {
    add: rows.add,
    of: rows.of,
    get: rows.get,
    save: rows.save,
    setLease: ({ id, job, leaseUntil, phase }) =>
      void sql.run(
        "UPDATE runs SET job = ?, lease_until = ?, phase = ? WHERE id = ?",
        job && JSON.stringify(job),
        leaseUntil,
        phase,
        id,
      ),
    recent: (cardId, limit) => rows.select("WHERE card_id = ? ORDER BY id DESC LIMIT +?", cardId, limit),
    inState: (state) => rows.select("INDEXED BY runs_live WHERE ended_at IS NULL AND state = ?", state),
    nthNewestStart: (n, since, except) =>
      sql.value(
        `SELECT started_at FROM runs WHERE started_at > ? AND ${HAS_AGENT} AND state NOT IN (SELECT value FROM json_each(?))
         ORDER BY started_at DESC LIMIT 1 OFFSET ?`,
        since,
        JSON.stringify(except),
        n - 1,
      ) ?? null,
    costsSince: (since) =>
      sql.all(
        "SELECT started_at AS startedAt, cost_usd AS costUsd FROM runs WHERE started_at > ? AND cost_usd > 0 ORDER BY started_at DESC",
        since,
      ),
    spending(of) {
      const [where, values] =
        "cardId" in of ? [`card_id = :cardId AND ${HAS_AGENT}`, of] : [RECENT, recent(of.since, of.readable)];
      return sql.statement(`SELECT ${SUMS} FROM runs WHERE ${where}`).get(values) as Spending;
    },
    spendingByProfile: (since, readable) =>
      sql.all(
        `SELECT profile, ${SUMS} FROM runs WHERE ${RECENT} GROUP BY profile ORDER BY profile`,
        recent(since, readable),
      ),
    spendingByCard: (since, readable, limit) =>
      sql.all(
        `SELECT card_id AS card, ${SUMS} FROM runs INDEXED BY runs_started WHERE ${RECENT}
         GROUP BY card_id ORDER BY sum(cost_usd) DESC, seconds DESC LIMIT +:limit`,
        { ...recent(since, readable), limit },
      ),
  };
}
