/** Facts, tenures and last words. */

import type { Copy, Fact } from "../core/model/facts.js";
import type { LastWord, Tenure } from "../core/model/timeline.js";
import type { FactTable, TenureTable, WordTable } from "../core/ports/timeline.js";
import { type Parameter, Rows, type Sql } from "./sql.js";

/** What only some kinds of fact have is in `detail`. */
type FactRow = Pick<Fact, "id" | "repoId" | "number" | "isPull" | "key" | "kind" | "actor" | "standing"> &
  Pick<Fact, "at" | "changedAt" | "version" | "due" | "handled"> & { detail: object };

function toRow(fact: Omit<Fact, "id"> & { id?: number }): FactRow {
  const { id, repoId, number, isPull, key, kind, actor, standing, at, changedAt, version, due, handled, ...detail } =
    fact;
  return {
    id,
    repoId,
    number,
    isPull,
    key,
    kind,
    actor,
    standing,
    at,
    changedAt,
    version,
    due,
    handled,
    detail,
  } as FactRow;
}

const IS_POST = "kind IN ('comment', 'review', 'inline')";
const IS_TURNING = "kind IN ('label', 'closed', 'reopened', 'merged', 'arrived')";

export function factTable(sql: Sql): FactTable {
  const rows = new Rows<FactRow>(sql, "facts", { json: ["handled", "detail"], flags: ["isPull", "due"] });
  const select = <Told extends Copy>(clause: string, ...values: Parameter[]): Fact<Told>[] =>
    rows.select(clause, ...values).map(({ detail, ...row }) => ({ ...row, ...detail }) as Fact as Fact<Told>);
  const within =
    <Told extends Copy>(index: string, where: string) =>
    (repoId: number, number: number): Fact<Told>[] =>
      select(`INDEXED BY ${index} WHERE repo_id = ? AND number = ? AND ${where} ORDER BY id`, repoId, number);
  return {
    get: (repoId, key) => select<Copy>("WHERE repo_id = ? AND key = ?", repoId, key)[0],
    add: (fact) => void rows.add(toRow(fact)),
    save: (fact) => rows.save(toRow(fact), rows.get(fact.id)),
    postsIn: within("facts_in", IS_POST),
    historyIn: within("facts_history", "handled ->> 'wasHistory'"),
    turningsIn: within("facts_turnings", IS_TURNING),
    dueIn: within("facts_due", "due"),
    reconsidered: (repoId) =>
      select<Copy>(
        "INDEXED BY facts_due WHERE repo_id = ? AND due AND handled IS NOT NULL GROUP BY number",
        repoId,
      ).map(({ number, isPull }) => ({ repoId, number, isPull })),
    unverified: (repoId) =>
      select("INDEXED BY facts_unverified WHERE repo_id = ? AND detail ->> 'editor' = 'unknown'", repoId),
    commentsBefore: (id, limit) =>
      select(
        `WHERE id < ? AND kind IN ('comment', 'inline') AND detail ->> 'body' != '' AND detail ->> 'ending' IS NOT 'deleted'
         ORDER BY id DESC LIMIT +?`,
        id,
        limit,
      ),
    reconsider: (repoId, number, since) =>
      void sql.run(
        `UPDATE facts INDEXED BY facts_in SET due = 1 WHERE repo_id = ? AND number = ? AND at >= ? AND NOT due
           AND ${IS_POST} AND detail ->> 'body' != '' AND handled ->> 'meaning' IS NOT NULL`,
        repoId,
        number,
        since,
      ),
  };
}

export function tenureTable(sql: Sql): TenureTable {
  const rows = new Rows<Tenure>(sql, "tenures", { json: ["began", "ended", "task"], flags: ["isPull"] });
  return {
    add: rows.add,
    save: rows.save,
    of: rows.of,
    in: (repoId, number) =>
      rows.select("INDEXED BY tenures_in WHERE repo_id = ? AND number = ? ORDER BY id", repoId, number),
  };
}

export function wordTable(sql: Sql): WordTable {
  const rows = new Rows<LastWord>(sql, "last_words", { json: ["said"], flags: ["stops"] });
  return { of: rows.of, put: rows.put };
}
