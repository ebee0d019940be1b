/** Puts a frozen home, and the GitHub that it knew, in the place of a new world's. */

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { GIT_ENV } from "../../src/fake-github/git/bare.js";
import { createWorld } from "../support/world.js";
import { folderOf, GITHUB_URL } from "./fixture.js";

function importGit(path, file) {
  const git = (args, input) => execFileSync("git", ["--git-dir", path, ...args], { input, env: GIT_ENV });
  if (!existsSync(path)) {
    mkdirSync(path, { recursive: true });
    git(["init", "--quiet", "--bare", "--template="]);
  }
  git(["fast-import", "--quiet", "--force"], readFileSync(file));
}

function restoreRepository(repo, records) {
  for (const [, field, item] of records.filter(([name]) => name === repo.fullName)) {
    const held = repo[field];
    if (held instanceof Map) held.set(...item);
    else if (held instanceof Set) held.add(item);
    else held.push(item);
  }
  // A review and the repository share each inline comment, so that an edit shows in both.
  for (const review of repo.reviews) {
    review.comments = review.comments.map((own) => repo.inlineComments.find(({ id }) => id === own.id) ?? own);
  }
  for (const [parent, children] of repo.subIssues) {
    repo.subIssues.set(
      parent,
      children.map(({ number }) => repo.issue(number)),
    );
  }
  for (const issue of repo.numbered) repo.site.issuesById.set(issue.id, { issue, owner: repo.owner });
  repo.refs = new Map(repo.site.git.refs(repo.id));
}

function restoreGitHub({ github, repo: { site } }, folder, frozen, records) {
  for (const { id, fullName, installed, archived = false } of frozen.repos) {
    site.lastId = id - 1;
    const repo = github.repository(fullName) ?? github.createRepository(fullName, { installed });
    importGit(site.git.directory(id), join(folder, `${repo.name}.origin.txt`));
    repo.archived = archived;
    restoreRepository(repo, records);
  }
  site.lastId = frozen.lastId;
  site.namedIds = new Map(Object.entries(frozen.namedIds));
  // A delivery's id is its place in this list, and the board drops one whose id it has seen.
  github.webhooks.all.length = frozen.deliveries;
}

function restoreFiles(home, sql, files) {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(join(home, `board.db${suffix}`), { force: true });
  const db = new Database(join(home, "board.db"));
  db.pragma("foreign_keys = OFF");
  db.transaction(() => db.exec(sql))();
  db.close();
  for (const { path, encoding, content } of files) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content, encoding);
  }
}

/** Formats 1 and 2 gave a maintainer the turn of a card that only stands in line. */
const withPresentTurn = (card) =>
  ["board_paused", "repo_paused", "open_pr_limit"].includes(card.hold?.reason)
    ? { ...card, turn: { who: "board" } }
    : card;

/** A stopped world whose home no current code has opened. `frozen` has the cards as the release showed them. */
export async function restoreHome(format, name) {
  const folder = folderOf(format, name);
  const { now, config, site, secrets } = JSON.parse(readFileSync(join(folder, "world.json"), "utf8"));
  const world = await createWorld({ config });
  await world.stop();
  world.clock.advance(now - world.clock.now());

  const read = (file) => readFileSync(join(folder, file), "utf8").replaceAll(GITHUB_URL, world.github.url);
  const records = (file) => (read(file).match(/^.+$/gm) ?? []).map((line) => JSON.parse(line));
  restoreGitHub(world, folder, site, records("github.jsonl"));
  restoreFiles(world.home, read("../schema.sql") + read("board.sql"), records("files.jsonl"));
  for (const { id, fullName } of site.repos) {
    const mirror = join(folder, `${fullName.split("/")[1]}.mirror.txt`);
    if (existsSync(mirror)) importGit(join(world.home, "mirrors", `github-${id}.git`), mirror);
  }
  world.github.requests.length = 0;
  return Object.assign(world, { frozen: { cards: records("cards.jsonl").map(withPresentTurn), secrets } });
}

export async function openHome(format, name) {
  const world = await restoreHome(format, name);
  await world.start();
  return world;
}
