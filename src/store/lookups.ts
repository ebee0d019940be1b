import type { Repo } from "../core/model.js";
import type { KeyValue, RepoTable } from "../core/store.js";
import { Rows, type Sql } from "./sql.js";

export function repoTable(sql: Sql): RepoTable {
  const rows = new Rows<Repo>(sql, "repos", { json: ["overrides", "rules"], flags: ["installed", "paused"] });
  return {
    get: rows.get,
    // A name that was given up and used again belongs to the repository that has it now.
    byName: (name) => rows.select("WHERE full_name = ? ORDER BY installed DESC, id DESC LIMIT 1", name)[0],
    all: () => rows.select("ORDER BY id"),
    put: (repo) => void (rows.get(repo.id) ? rows.save(repo) : rows.add(repo)),
  };
}

export function keyValue<Value>(sql: Sql, table: "cooldowns" | "memos"): KeyValue<Value> {
  return {
    get(key) {
      const text = sql.value<string>(`SELECT value FROM ${table} WHERE key = ?`, key);
      return text === undefined ? undefined : (JSON.parse(text) as Value);
    },
    put(key, value) {
      const upsert = `INSERT INTO ${table} VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value WHERE value <> excluded.value`;
      sql.run(upsert, key, JSON.stringify(value));
    },
    remove: (key) => void sql.run(`DELETE FROM ${table} WHERE key = ?`, key),
  };
}
