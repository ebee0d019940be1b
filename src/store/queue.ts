import type { Entry, Queue, QueueName } from "../core/ports/queue.js";
import type { Store } from "../core/ports/store.js";
import { queueCare } from "./queue-care.js";
import { Rows, type Sql } from "./sql.js";

/** The inbox and the outbox: durable, ordered within a stream, and never scanned. */
export function queue<Payload>(sql: Sql, table: QueueName, transaction: Store["transaction"]): Queue<Payload> {
  const rows = new Rows<Entry<Payload>>(sql, table, { json: ["payload"], flags: ["begun"] });
  const firstWaiting = `SELECT id FROM ${table} WHERE stream = ? AND state = 'waiting' ORDER BY id LIMIT 1`;
  const insert = `INSERT INTO ${table} (stream, priority, at, key, merges, payload, due_at)
    VALUES (?, ?, ?, ?, ?, ?, iif(EXISTS (${firstWaiting}), NULL, ?)) ON CONFLICT DO NOTHING`;
  // One statement is all or nothing by itself, so inside a transaction it needs no savepoint.
  const write = (text: string, ...values: (string | number | null)[]): number =>
    sql.db.inTransaction ? sql.run(text, ...values).changes : transaction(() => write(text, ...values));
  const ended = "ended_at = coalesce(due_at, at), due_at = NULL";
  let attemptsEnded = 0;

  function leave(id: number, update: () => void): void {
    transaction(() => {
      const stream = sql.value<string>(`SELECT stream FROM ${table} WHERE id = ?`, id);
      // A repeat of an entry that was set aside takes its place, whether it fares better or not.
      sql.run(
        `DELETE FROM ${table} INDEXED BY ${table}_buried WHERE state = 'buried' AND stream = ? AND merges
           AND payload = (SELECT payload FROM ${table} WHERE id = ?)`,
        stream ?? null,
        id,
      );
      update();
      sql.run(`UPDATE ${table} SET due_at = at WHERE due_at IS NULL AND id = (${firstWaiting})`, stream ?? null);
    });
    attemptsEnded++;
  }

  return {
    ...queueCare(sql, table, transaction),
    attemptsEnded: () => attemptsEnded,
    add: ({ payload, stream, priority, at, key = null, merges = false }) =>
      write(insert, stream, priority, at, key, Number(merges), JSON.stringify(payload), stream, at) > 0,
    due(now, limit) {
      // The walk by priority passes over entries whose time has not come, so it starts only if it will find one.
      if (sql.value(`SELECT 1 FROM ${table} WHERE due_at <= ? LIMIT 1`, now) === undefined) return [];
      return rows.select(`INDEXED BY ${table}_turn WHERE due_at <= ? ORDER BY priority DESC, id LIMIT +?`, now, limit);
    },
    nextDueAfter: (now) => sql.value(`SELECT min(due_at) FROM ${table} WHERE due_at > ?`, now) ?? null,
    bringForward: (latest, now) =>
      void write(`UPDATE ${table} SET due_at = ? WHERE due_at > ? AND due_at >= at AND at > ?`, now, latest, latest),
    begin: (id) => void write(`UPDATE ${table} SET begun = 1, key = iif(merges, NULL, key) WHERE id = ?`, id),
    freeKey: (id) => void write(`UPDATE ${table} SET key = NULL WHERE id = ?`, id),
    finish: (id) =>
      leave(id, () => {
        // Only a key that must not be used again is worth keeping.
        sql.run(`DELETE FROM ${table} WHERE id = ? AND (key IS NULL OR merges)`, id);
        sql.run(`UPDATE ${table} SET state = 'done', ${ended}, error = NULL, payload = 'null' WHERE id = ?`, id);
      }),
    postpone(id, until, error, { failures, refusals }) {
      write(
        `UPDATE ${table} SET due_at = ?, error = ?, failures = ?, refusals = ? WHERE id = ?`,
        until,
        error,
        failures,
        refusals,
        id,
      );
      attemptsEnded++;
    },
    park(id) {
      write(`UPDATE ${table} SET due_at = NULL, error = NULL, failures = 0 WHERE id = ?`, id);
      attemptsEnded++;
    },
    unpark: () =>
      void write(
        `UPDATE ${table} SET due_at = at WHERE id IN
           (SELECT min(id) FROM ${table} WHERE state = 'waiting' GROUP BY stream HAVING count(due_at) = 0)`,
      ),
    bury: (id, error) =>
      leave(id, () => {
        const update = `UPDATE ${table} SET state = 'buried', ${ended}, failures = failures + 1, error = ?, key = iif(merges, NULL, key) WHERE id = ?`;
        sql.run(update, error, id);
      }),
  };
}
