import type { BoardRow, Records, RecordTables } from "../core/model/records.js";
import type { Repo } from "../core/model/repos.js";
import type { RepoTable } from "../core/ports/store.js";
import { type Encodings, type Parameter, Rows, type Sql } from "./sql.js";

export function repoTable(sql: Sql): RepoTable {
  const rows = new Rows<Repo>(sql, "repos", {
    json: ["overrides", "rules", "skills"],
    flags: ["installed", "paused", "isPublic", "archived"],
  });
  return {
    get: rows.get,
    // A name that was given up and used again belongs to the repository that has it now.
    byName: (name) => rows.select("WHERE full_name = ? ORDER BY installed DESC, id DESC LIMIT 1", name)[0],
    all: () => rows.select("ORDER BY id"),
    paused: () => rows.select("WHERE paused ORDER BY id"),
    put: rows.put,
  };
}

interface RecordTable<Row> extends Records<Row, (string | number)[]> {
  all(...start: Parameter[]): Row[];
  expire(now: number): void;
}

export function recordTables(sql: Sql): RecordTables {
  function table<Row extends object>(name: string, key: string[], encodings?: Encodings<Row>): RecordTable<Row> {
    const rows = new Rows<Row>(sql, name, encodings);
    const where = (given: Parameter[]): string =>
      `WHERE ${["true", ...given.map((_, at) => `${key[at]} = ?`)].join(" AND ")}`;
    const all = (...start: Parameter[]): Row[] => rows.select(where(start), ...start);
    return {
      all,
      get: (...given) => all(...given)[0],
      put: rows.put,
      remove: (...given) => void sql.run(`DELETE FROM ${name} ${where(given)}`, ...given),
      expire: (now) => void sql.run(`DELETE FROM ${name} WHERE until < ?`, now),
    };
  }
  const board = table<BoardRow & { id?: 1 }>("board", ["id"], { flags: ["paused"], json: ["appOwners"] });
  return {
    board: { get: () => board.get(1), put: (row) => board.put({ id: 1, ...row }), remove: () => board.remove(1) },
    cooldowns: table("cooldowns", ["profile"]),
    sessions: table("sessions", ["id"]),
    spentTokens: table("spent_tokens", ["id"]),
    receipts: table("receipts", ["repo_id", "call_id", "wording"], { json: ["answer"] }),
    repoReads: table("repo_reads", ["repo_id"], { json: ["issuesCursor", "commentsCursor"] }),
    schedules: table("schedules", ["repo_id", "name"]),
    labellings: table("labellings", ["repo_id", "issue"]),
    posts: table("posts", ["repo_id", "key"]),
    commentedReviews: table("commented_reviews", ["repo_id", "review_id"]),
    formerPulls: table("former_pulls", ["repo_id", "number"]),
    statusComments: table("status_comments", ["repo_id", "number"]),
    checkRuns: table("check_runs", ["card_id"], { flags: ["open"] }),
  };
}
