import type { QueueCare, QueueName, StuckEntry } from "../core/ports/queue.js";
import type { Store } from "../core/ports/store.js";
import type { Sql } from "./sql.js";

/** What an operator sees of a queue, and does to it. */
export function queueCare(sql: Sql, table: QueueName, transaction: Store["transaction"]): QueueCare {
  const stuckIds = (where: string): string =>
    `SELECT id FROM ${table} INDEXED BY ${table}_stuck WHERE error IS NOT NULL AND ${where}`;
  // The inbox holds webhooks, and what the App has told itself to read.
  const kind =
    table === "inbox" ? "coalesce('read ' || (payload ->> '$.body.read'), payload ->> 'name')" : "payload ->> 'kind'";
  const count = (where: string): number => sql.value<number>(`SELECT count(*) FROM ${table} WHERE ${where}`) ?? 0;

  function retry(id: number, now: number): boolean {
    const sooner = sql.run(
      `UPDATE ${table} SET due_at = ? WHERE id = ? AND due_at IS NOT NULL AND error IS NOT NULL`,
      now,
      id,
    );
    // The entry that has the stream's turn may be under way, so it keeps it. This one is older, and so comes next.
    const revived = sql.run(
      `UPDATE ${table} AS entry SET state = 'waiting', failures = 0, refusals = 0, error = NULL, ended_at = NULL,
         due_at = iif(EXISTS (SELECT 1 FROM ${table} WHERE stream = entry.stream AND state = 'waiting'), NULL, ?)
       WHERE id = ? AND state = 'buried'`,
      now,
      id,
    );
    return sooner.changes + revived.changes > 0;
  }

  return {
    stuck: (patterns, limit) =>
      sql.all<StuckEntry>(
        `SELECT id, stream, ${kind} AS kind, iif(merges, NULL, key) AS key, at, due_at AS dueAt, failures, error
         FROM ${table} WHERE id IN (${stuckIds("EXISTS (SELECT 1 FROM json_each(?) WHERE stream GLOB value)")} ORDER BY id LIMIT +?)
         ORDER BY id`,
        JSON.stringify(patterns),
        limit,
      ),
    depth: () => count("state = 'waiting'"),
    isDeeperThan: (entries) =>
      sql.value(`SELECT 1 FROM ${table} WHERE state = 'waiting' LIMIT 1 OFFSET +?`, entries) === 1,
    troubles: () => ({
      retrying: count("error IS NOT NULL AND state = 'waiting'"),
      setAside: count("state = 'buried'"),
    }),
    retry: (id, now) => transaction(() => retry(id, now)),
    retryAll: (now) =>
      transaction(() => sql.column<number>(`${stuckIds("true")} ORDER BY id`).filter((id) => retry(id, now))),
    prune: (state, before, limit) =>
      transaction(() => {
        const old = `SELECT id FROM ${table} WHERE state = ? AND ended_at < ? LIMIT +?`;
        return sql.run(`DELETE FROM ${table} WHERE id IN (${old})`, state, before, limit).changes;
      }),
  };
}
