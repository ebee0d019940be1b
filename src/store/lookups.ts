import type { HeadProof } from "../core/model/evidence.js";
import type { Inspection } from "../core/model/inspection.js";
import type { HeadChecks, Pull } from "../core/model/pulls.js";
import type { BoardRow, Records, RecordTables } from "../core/model/records.js";
import type { Repo } from "../core/model/repos.js";
import type { PullTable, RepoTable, WritableStore } from "../core/ports/store.js";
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

export function pullTable(sql: Sql): PullTable {
  const rows = new Rows<Pull>(sql, "pulls", { flags: ["draft", "queued", "ownDraft", "lostBase"] });
  return {
    get: (repoId, number) => rows.select("WHERE repo_id = ? AND number = ?", repoId, number)[0],
    newestFrom: (repoId, branch) =>
      rows.select(
        "INDEXED BY pulls_branch WHERE repo_id = ? AND branch = ? ORDER BY number DESC LIMIT 1",
        repoId,
        branch,
      )[0],
    put: rows.put,
  };
}

interface RecordTable<Row> extends Records<Row, (string | number)[]> {
  all(...start: Parameter[]): Row[];
  expire(now: number): void;
}

export function recordTables(sql: Sql): RecordTables & Pick<WritableStore, "checks" | "proofs" | "inspections"> {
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
    checks: table<HeadChecks>("head_checks", ["card_id"], { json: ["results"] }),
    proofs: table<HeadProof>("proofs", ["card_id"], { json: ["proof"] }),
    inspections: table<Inspection>("inspections", ["card_id"], { json: ["noteworthy"] }),
    pausedPaths: table("paused_paths", ["path"]),
    cooldowns: table("cooldowns", ["profile"]),
    sessions: table("sessions", ["id"]),
    spentTokens: table("spent_tokens", ["id"]),
    receipts: table("receipts", ["repo_id", "call_id", "wording"], { json: ["answer"] }),
    repoReads: table("repo_reads", ["repo_id"], { json: ["issuesCursor", "commentsCursor", "inlineCursor"] }),
    schedules: table("schedules", ["repo_id", "name"], { flags: ["isOthers"] }),
    footings: table("footings", ["card_id", "head"], { flags: ["isRebuilt"] }),
    openers: table("openers", ["repo_id", "number"]),
    triedHeads: table("tried_heads", ["repo_id", "number"]),
    commentedReviews: table("commented_reviews", ["repo_id", "review_id"]),
    statusComments: table("status_comments", ["repo_id", "number"], { flags: ["isTakeover"] }),
    checkRuns: table("check_runs", ["card_id"], { flags: ["open"] }),
  };
}
