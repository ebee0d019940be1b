import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, vi } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { Board } from "../../src/core/board/board.js";
import { dispatchPass } from "../../src/core/board/dispatch-pass.js";
import { apply } from "../../src/core/door/apply.js";
import { HANDLERS } from "../../src/core/door/handlers.js";
import { CLOCK, GITHUB } from "../../src/core/model/actors.js";
import { pullOf } from "../../src/core/rules/cards/lookups.js";
import { takeFeedback, withdrawByKey } from "../../src/core/rules/feedback/ledger.js";
import { localHost } from "../../src/dispatch/host.js";
import { openStore } from "../../src/store/sqlite.js";
import { ManualClock, MINUTE } from "./clock.js";

export const REPO = {
  id: 1,
  fullName: "acme/widgets",
  url: "https://github.com/acme/widgets",
  defaultBranch: "main",
  installationId: 1,
  installed: true,
  overrides: {},
  settingsError: null,
  paused: false,
  rules: [],
  watchedSince: 0,
};
export const pullUrl = (number) => `${REPO.url}/pull/${number}`;
export const CRASH = { kind: "failed", error: "It exited with 1." };

export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "board ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8" }).trim();
}

export function gitRepository(path) {
  mkdirSync(path, { recursive: true });
  git(path, "init", "-qb", "main");
  git(path, "commit", "-qm", "First", "--allow-empty");
  return path;
}

/** Every row of every table, as a second connection sees it. */
export function dump(path) {
  const db = new Database(path, { readonly: true });
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const rows = Object.fromEntries(tables.map((name) => [name, db.prepare(`SELECT * FROM ${name}`).all()]));
  db.close();
  return rows;
}

export const refused = (code, text) =>
  expect.objectContaining({ name: "BoardError", code, message: expect.stringContaining(text) });

/**
 * A board on real SQLite whose runs happen on paper. The writer and the editor have the skill "tidy", the critic has
 * "audit", and cards are on acme/widgets unless they say otherwise.
 */
export function testBoard({ onDisk = false, defaults = {}, host = localHost(), ...rest } = {}) {
  const root = tempFolder();
  const path = onDisk ? join(root, "board.db") : ":memory:";
  const profile = (skill) => {
    mkdirSync(join(root, `${skill}-skills`, skill), { recursive: true });
    writeFileSync(join(root, `${skill}-skills`, skill, "SKILL.md"), "Be brief.");
    return { command: ["true"], sandbox: "none", skills_dirs: [join(root, `${skill}-skills`)] };
  };
  const input = {
    profiles: { writer: profile("tidy"), editor: profile("tidy"), critic: profile("audit") },
    defaults: { author: "writer", reviewer: "critic", ...defaults },
    ...rest,
  };
  const clock = new ManualClock();
  const store = openStore(path);
  onTestFinished(() => store.close());
  store.repos.put(REPO);
  store.board.put({ appOwners: ["acme"] });
  const context = { store, clock, config: parseConfig(input, root), host };
  const board = new Board(context);
  let serial = 0;

  const card = (id) => board.getCard(id);
  const tell = (id, command) => apply(context, GITHUB, id, command);
  /** Takes one step of the ledger through the door, as if it were a command's whole handler. */
  const step = (id, change) => {
    const handler = vi.spyOn(HANDLERS, "recheck").mockImplementationOnce((_context, draft) => change(draft));
    apply(context, CLOCK, id, { name: "recheck" });
    handler.mockRestore();
  };
  const facts = (id, changes) => {
    const { pullNumber, head, branch } = store.cards.get(id);
    const number = changes?.number ?? pullNumber ?? 100 + id;
    return {
      number,
      url: pullUrl(number),
      state: "open",
      draft: false,
      queued: false,
      openedAt: clock.now(),
      closedAt: null,
      head,
      branch,
      base: "main",
      ...changes,
    };
  };
  const feed = (id, item) => {
    const key = item.key ?? `item:${++serial}`;
    step(id, (it) => takeFeedback(context, it, [{ ...item, key }]));
    return key;
  };

  const t = {
    ...{ root, path, input, clock, store, context, board, card, tell, facts },
    create: (task = {}) => board.createTask({ title: "Add a widget", repo: REPO.fullName, ...task }).id,
    lane: (id) => card(id).lane,
    hold: (id) => card(id).hold?.reason ?? null,
    kinds: (id) => card(id).events.map(({ kind }) => kind),
    count: (id, kind) => t.kinds(id).filter((each) => each === kind).length,
    states: (id) => card(id).feedback.map(({ state }) => state),
    audits: (id) => card(id).comments.filter(({ body }) => body.startsWith("[audit]")),
    /** The kinds of the events that `action` appends. */
    during(id, action) {
      const before = t.kinds(id).length;
      action();
      return t.kinds(id).slice(before);
    },
    /** Empties the outbox, and returns what was in it. */
    notices() {
      const sent = [];
      for (let due = store.outbox.due(clock.now(), 1); due[0]; due = store.outbox.due(clock.now(), 1)) {
        sent.push(due[0].payload);
        store.outbox.finish(due[0].id);
      }
      return sent;
    },
    /** One dispatch pass. Returns the ids of the cards that it claimed. */
    pass: () => dispatchPass(context).claims.map(({ run }) => run.cardId),
    claim(id) {
      const claim = board.claimTask(id);
      if (!claim) throw new Error(`K${id} could not be claimed: ${card(id).turn.detail}`);
      return claim;
    },
    person: (id, body = "Rename it.", more = {}) =>
      feed(id, { kind: "comment", source: "person", author: "maintainer", body, ...more }),
    machine: (id, body = "The build failed.", more = {}) =>
      feed(id, { kind: "check", source: "machine", author: "ci", body, ...more }),
    withdraw: (id, key) => step(id, (it) => withdrawByKey(context, it, key)),
    link: (id, changes) => tell(id, { name: "pull_read", pull: facts(id, changes) }),
    observe: (id, changes) => t.link(id, changes),
    /** Ends an author's run well: its commit is pushed, and its pull request is open. */
    succeed({ run, card: { id } }, result = {}, commit = `commit-${++serial}`) {
      board.finishRun(run.id, { kind: "finished", result, work: { commit, onto: run.startHead, changed: true } });
      const pull = pullOf(context, store.cards.get(id));
      if (pull?.state !== "open") t.link(id, { head: commit, number: 100 + (pull?.number ?? id) });
      board.finishPublishing(run.id, { kind: "pushed", head: commit });
    },
    judge: ({ run }, result) =>
      board.finishRun(run.id, {
        kind: "finished",
        result,
        work: run.startHead === null ? null : { commit: run.startHead, onto: run.startHead, changed: true },
      }),
    write: (id, result) => t.succeed(t.claim(id), result),
    approve: (id) => t.judge(t.claim(id), { verdict: "approve" }),
    reject: (id) => t.judge(t.claim(id), { verdict: "request_changes", findings: [{ body: "Add a test." }] }),
    /** Fails a run, and waits out its back-off. */
    crash(id) {
      board.finishRun(t.claim(id).run.id, CRASH);
      clock.advance(MINUTE);
    },
    /** A new card, taken to `place` as a real one would get there. From review on it has an open pull request. */
    cardIn(place, task = {}) {
      const id = t.create(place === "todo" ? { parents: [t.create({ paused: true })], ...task } : task);
      if (place === "running") t.claim(id);
      if (["todo", "ready", "running"].includes(place)) return id;
      t.write(id);
      if (place === "review") return id;
      t.approve(id);
      const steps = {
        acceptance: () => {},
        blocked: () => board.blockTask(id, { reason: "It needs a decision." }),
        scheduled: () => board.scheduleTask(id, new Date("2040-01-01")),
        triage: () => {
          for (const reason of ["Once.", "Twice."]) board.blockTask(id, { reason, kind: "decision" });
        },
        held: () => board.moveCard(id, "ready"),
        done: () => board.completeTask(id),
        archived: () => board.archiveTask(id),
      };
      steps[place]();
      expect(t.lane(id)).toBe(place === "held" ? "ready" : place);
      return id;
    },
  };
  return t;
}

export const PARKED = ["acceptance", "blocked", "scheduled", "triage", "held"];
export const UNFINISHED = ["todo", "ready", "running", "review", "acceptance", "blocked", "scheduled", "triage"];
