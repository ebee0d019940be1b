/** Saves a world as text while its server still runs, so the home is as a power cut would leave it. */

import { isUtf8 } from "node:buffer";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect } from "vitest";
import { folderOf, GITHUB_URL, lastingPart } from "../fixture.js";

/** Checkouts and agents' homes are left out: they hold absolute paths, and a run makes them again. */
const KEPT_FILE = /^(cards\/\d+\/(origins\/|objects\/|\w+\.notes\/|work\.json$|discarded$)|remote\/\d+\/)/;

const literal = (value) => (typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value ?? "NULL"));
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const exportGit = (path) => execFileSync("git", ["--git-dir", path, "fast-export", "--all"], { encoding: "utf8" });

function dumpDatabase(path) {
  const db = new Database(path, { readonly: true });
  const parts = db.prepare("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT LIKE 'sqlite%'");
  const rowsOf = (table) =>
    db
      .prepare(`SELECT * FROM ${table}`)
      .raw()
      .all()
      .map((row) => `INSERT INTO ${table} VALUES (${row.map(literal).join(", ")});\n`);
  const tables = parts.all().filter(({ type, name }) => type === "table" && name !== "probe");
  const format = db.pragma("user_version", { simple: true });
  const schema = [...parts.all().map(({ sql }) => `${sql};\n`), `PRAGMA user_version = ${format};\n`];
  const counters = ["DELETE FROM sqlite_sequence;\n", ...rowsOf("sqlite_sequence")];
  const rows = [...tables.flatMap(({ name }) => rowsOf(name)), ...counters];
  db.close();
  return { format, schema: schema.join(""), rows: rows.join("") };
}

/** One `[repository, field, item]` for each item of a list, map or set. */
function recordsOf(repo) {
  return Object.entries(repo)
    .filter(([field, value]) => field !== "refs" && typeof value === "object" && value?.[Symbol.iterator])
    .flatMap(([field, items]) => [...items].map((item) => [repo.fullName, field, item]));
}

function filesOf(home) {
  const paths = readdirSync(home, { recursive: true }).filter((path) => KEPT_FILE.test(path));
  return paths
    .filter((path) => statSync(join(home, path)).isFile())
    .map((path) => {
      const bytes = readFileSync(join(home, path));
      const encoding = isUtf8(bytes) ? "utf8" : "base64";
      return { path, encoding, content: bytes.toString(encoding) };
    });
}

/** `secrets` are what callers outside the board still hold, such as a cookie. */
export function freeze(name, { home, github, board, clock, config }, secrets = {}) {
  const { format, schema, rows } = dumpDatabase(join(home, "board.db"));
  const folder = folderOf(format, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  function save(file, text) {
    expect(text).not.toContain(home);
    writeFileSync(join(folder, file), text.replaceAll(github.url, GITHUB_URL));
  }

  save("../schema.sql", schema);
  save("board.sql", rows);
  save("files.jsonl", jsonLines(filesOf(home)));
  save("cards.jsonl", jsonLines(board.listCards().cards.map(({ id }) => lastingPart(board.getCard(id)))));

  const repos = [...github.directory.repositories.values()];
  save("github.jsonl", jsonLines(repos.flatMap(recordsOf)));
  for (const { id, name } of repos) {
    save(`${name}.origin.txt`, exportGit(github.site.git.directory(id)));
    const mirror = join(home, "mirrors", `github-${id}.git`);
    if (existsSync(mirror)) save(`${name}.mirror.txt`, exportGit(mirror));
  }
  const site = {
    lastId: github.site.lastId,
    namedIds: Object.fromEntries(github.site.namedIds),
    deliveries: github.webhooks.all.length,
    repos: repos.map(({ id, fullName, installation, archived }) => ({
      id,
      fullName,
      installed: installation !== null,
      archived,
    })),
  };
  save("world.json", JSON.stringify({ now: clock.now(), config, site, secrets }, null, 2));
}
