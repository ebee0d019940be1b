/** The whole App in this process, on a manual clock, against the stand-in GitHub with real git. */

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, onTestFinished } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { Board } from "../../src/core/board/board.js";
import { Dispatcher } from "../../src/dispatch/dispatcher.js";
import { localHost } from "../../src/dispatch/host.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { createGitHubApp } from "../../src/github/app.js";
import { openStore } from "../../src/store/sqlite.js";
import { ManualClock } from "./clock.js";
import { PuppetRunner } from "./puppets.js";

export const BOT = "kanbounce[bot]";
/** Anyone else is a stranger. */
export const ROLES = { maintainer: "admin", teammate: "write", triager: "triage", reader: "read" };
/** What the first author run writes. */
export const WIDGET = "one\ntwo\nthree\nfour\nfive\n";

const PROFILE = { command: ["true"], sandbox: "none" };
const LONGEST_WAIT_MS = 30_000;

class World {
  clock = new ManualClock();
  /** Every line logged, as `{ level, message, ...fields }`. */
  logs = [];
  /** Stands between the App and GitHub's API: `(request, answer) => Response`. */
  intercept = (_request, answer) => answer();
  /** Set it where a failed queue entry or a logged error is the point of the test. */
  expectsTrouble = false;

  async open({ defaults, config, repo, github }) {
    this.home = realpathSync(mkdtempSync(join(tmpdir(), "world-")));
    this.github = new FakeGitHub({ dir: join(this.home, "github"), now: () => this.clock.now(), ...github });
    await this.github.listen();
    this.github.transport = async ({ guid, event, signature, body }) => {
      const { status, detail } = await this.app.receive({ id: guid, name: event, signature, body });
      if (status !== 202) throw new Error(detail);
    };
    this.repo = this.github.createRepository("acme/widgets", { roles: ROLES, ...repo });
    this.config = {
      profiles: { writer: PROFILE, critic: PROFILE, spare: PROFILE },
      defaults: { author: "writer", reviewer: "critic", settle: "0s", ...defaults },
      reconcile_every: "24d",
      ...config,
    };
    await this.start();
  }

  async start() {
    const { clock, github, home } = this;
    const write = (level) => (fields, message) => void this.logs.push({ level, message, ...fields });
    const log = { info: write("info"), warn: write("warn"), error: write("error") };
    this.store = openStore(join(home, "board.db"));
    this.context = { store: this.store, clock, config: parseConfig(this.config, home), host: localHost() };
    this.board = new Board(this.context);
    this.runner = new PuppetRunner(home, () => this.rest());
    const { id, privateKey, webhookSecret } = github.app;
    this.app = await createGitHubApp({
      settings: { id, privateKey, webhookSecret, apiUrl: github.apiUrl, webUrl: github.url },
      context: this.context,
      pusher: this.runner,
      log,
      fetch: (url, init) => this.intercept(new Request(url, init), () => github.fetch(url, init)),
    });
    this.dispatcher = new Dispatcher(this.context, { runner: this.runner, log, githubBranch: this.app.branchOf });
    await this.dispatcher.start();
    this.app.start();
    this.running = true;
    await this.rest();
  }

  /** Until `start`, webhooks are lost. */
  async stop() {
    if (!this.running) return;
    this.running = false;
    await Promise.all([this.dispatcher.stop(), this.app.stop()]);
    this.store.close();
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** Another board of the same App, on the same clock. It gets no webhooks. */
  async secondBoard() {
    const { clock, github, repo, config } = this;
    const other = Object.assign(new World(), { clock, github, repo, config, home: mkdtempSync(join(this.home, "b-")) });
    onTestFinished(async () => {
      await other.stop();
      expect([...other.failedEntries, ...other.logs.filter(({ level }) => level === "error")]).toEqual([]);
    });
    this.peer = other;
    other.peer = this;
    await other.start();
    return other;
  }

  /** Lets everything that is due go on until `holds()`. Time stands still. */
  async until(holds) {
    const limit = Date.now() + LONGEST_WAIT_MS;
    do {
      if (Date.now() > limit) {
        const queued = this.#entries("stream, error, substr(payload, 1, 200) AS payload", "state = 'waiting'");
        const seen = { lateByMs: Date.now() - limit, queued, logged: this.logs.slice(-10) };
        throw new Error(`Still waiting for ${holds}\n${JSON.stringify(seen, null, 2)}`);
      }
      this.clock.advance(0);
      await Promise.all([turn(), this.github.delivered()]);
      await Promise.allSettled(this.runner.pushes);
    } while (!holds());
  }

  /** Resolves once webhooks, inbox, outbox and dispatcher have nothing to do at this time. */
  rest() {
    let calmAt = -1;
    return this.until(() => {
      const busy = this.app.isBusy() || this.peer?.app.isBusy() || this.clock.deadlines[0] <= this.clock.now();
      const before = calmAt;
      calmAt = busy ? -1 : this.github.webhooks.all.length;
      return !busy && calmAt === before;
    });
  }

  /** Moves time on, and rests at each deadline on the way. */
  async advance(ms) {
    const end = this.clock.now() + ms;
    await this.rest();
    while (this.clock.now() < end) {
      this.clock.advance(Math.min(this.clock.deadlines[0] ?? end, end) - this.clock.now());
      await this.rest();
    }
  }

  card(id = 1) {
    return this.board.getCard(id);
  }

  get cards() {
    return this.board.listCards().cards;
  }

  /** The roles of the runs that have started and are not taken. */
  get waitingRuns() {
    return this.runner.waiting.map(({ job }) => job.brief.role);
  }

  async nextRun(role, cardId) {
    await this.rest();
    const fits = ({ job: { brief } }) => brief.role === role && brief.card.id === (cardId ?? brief.card.id);
    const started = this.runner.waiting.find(fits);
    if (started) return this.runner.take(started);
    const board = this.cards.map(({ id, lane, turn }) => `K${id} is in ${lane}: ${turn.detail}`);
    throw new Error(`No ${role} run has started. ${board.join(" ")}`);
  }

  /** An issue that a maintainer has labelled. */
  async labelled({ by = "maintainer", title = "Add a widget", body = "It should count to five." } = {}) {
    const issue = this.repo.openIssue(by, { title, body });
    this.repo.label("maintainer", issue.number, "kanbounce");
    await this.rest();
    return { issue, id: this.cards.at(-1)?.id };
  }

  /** A card whose author has opened its pull request. */
  async opened({ files = { "widget.txt": WIDGET }, result = { summary: "Added a widget." }, ...wording } = {}) {
    const { issue, id } = await this.labelled(wording);
    await (await this.nextRun("author", id)).finish({ files, result });
    return { issue, id, pull: this.repo.pull(this.card(id).pull_request.number) };
  }

  /** A card in acceptance. */
  async accepted(options) {
    const made = await this.opened(options);
    if (this.card(made.id).lane === "review") await this.approve(made.id);
    expect(this.card(made.id).lane).toBe("acceptance");
    return made;
  }

  async approve(id) {
    await (await this.nextRun("reviewer", id)).finish({ result: { verdict: "approve", summary: "It counts." } });
  }

  /** Comments, and rests. */
  async say(by, number, body) {
    const comment = this.repo.comment(by, number, body);
    await this.rest();
    return comment;
  }

  /** The texts of the App's comments on an issue or pull request, but for the status comment and the claim. */
  botComments(number) {
    return this.#said(number).filter((body) => !/kanbounce:(status|claim:)/.test(body));
  }

  statusComments(number) {
    return this.#said(number).filter((body) => body.includes("kanbounce:status"));
  }

  /** The App's calls that changed, or tried to change, something in a repository. */
  get writes() {
    const calls = this.github.requests.filter(
      ({ method, path }) => method !== "GET" && /^\/(repos|graphql)/.test(path),
    );
    return calls.map(({ method, path }) => `${method} ${path}`);
  }

  /** Queue entries that were set aside, or that failed and still wait. Waiting for the rate limit is no failure. */
  get failedEntries() {
    return this.#entries("stream, state, error", "state = 'buried' OR (state = 'waiting' AND failures > 0)");
  }

  async close() {
    try {
      await this.stop();
      if (this.expectsTrouble) return;
      expect(this.failedEntries).toEqual([]);
      expect(this.logs.filter(({ level }) => level === "error")).toEqual([]);
    } finally {
      await this.github.close();
      rmSync(this.home, { recursive: true, force: true });
    }
  }

  #entries(columns, condition) {
    const db = new Database(join(this.home, "board.db"), { readonly: true });
    const rowsOf = (table) => db.prepare(`SELECT ${columns} FROM ${table} WHERE ${condition}`).all();
    const entries = ["inbox", "outbox"].flatMap(rowsOf);
    db.close();
    return entries;
  }

  #said(number) {
    const own = this.repo.comments.filter((comment) => comment.author === BOT && comment.number === number);
    return own.map(({ body }) => body);
  }
}

/**
 * `defaults` and `config` go into kanbounce.yml; `repo` and `github` are the options of acme/widgets and the stand-in.
 * The author is writer, the reviewer critic, and feedback does not wait to settle. It closes when the test ends.
 */
export async function createWorld(options = {}) {
  const world = new World();
  onTestFinished(() => world.close());
  await world.open(options);
  return world;
}
