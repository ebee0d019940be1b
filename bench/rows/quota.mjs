/** The App and the stand-in share this process and a virtual clock, so that an hour takes seconds. */

import { setImmediate as turn } from "node:timers/promises";
import { parseConfig } from "../../dist/config/file.js";
import { localHost } from "../../dist/dispatch/host.js";
import { FakeGitHub } from "../../dist/fake-github/index.js";
import { createGitHubApp } from "../../dist/github/app.js";
import { openStore } from "../../dist/store/sqlite.js";

const REPOS = 300;
const OLD_ISSUES = 100;
const PULLS = 200;
const QUOTA = 5000;
const BY = "maintainer";
const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
/** About 1.5 KB. */
const BODY = "When the list is empty, the widget shows the last count and not zero.\n".repeat(22);

/** No agent runs here, so all that is asked of git is to look over an adopted change. */
const PUSHER = { inspect: async () => ({ noteworthy: [], removed: [], restored: [], findings: [] }) };

/** The tests' clock, and the simulation's git with one copy for each repository. */
async function inMemory() {
  await import("../../test/simulation/typescript.mjs");
  const { ManualClock } = await import("../../test/support/clock.ts");
  const { MemoryGit } = await import("../../test/simulation/git.ts");
  const time = new ManualClock();
  const gits = new Map();
  const gitOf = (id) => gits.get(id) ?? gits.set(id, new MemoryGit(time)).get(id);
  // The stand-in does without the methods that its git lacks.
  const forward = (_, method) =>
    method in MemoryGit.prototype ? (id, ...rest) => gitOf(id)[method](id, ...rest) : undefined;
  return { time, git: new Proxy({}, { get: forward }) };
}

class Site {
  store = openStore(":memory:");

  constructor({ time, git }) {
    this.time = time;
    this.github = new FakeGitHub({ git, now: () => time.now() });
    this.github.transport = () => {};
    this.repos = Array.from({ length: REPOS }, (_, n) =>
      this.github.createRepository(`acme/widgets${n}`, { roles: { [BY]: "admin" } }),
    );
  }

  writeHistory() {
    this.github.webhooks.hold();
    for (let n = 0; n < OLD_ISSUES; n++) {
      for (const repo of this.repos) repo.openIssue(BY, { title: `Widget ${n} miscounts`, body: BODY });
      this.github.webhooks.lose();
      this.time.advance(24 * HOUR);
    }
  }

  /** A restart keeps the database, and neither the token nor the cache. */
  async start(every) {
    await this.app?.stop();
    const { github, store, time } = this;
    const profiles = { writer: { command: ["true"], sandbox: "none" } };
    const config = parseConfig({ profiles, defaults: { author: "writer" }, reconcile_every: every }, "/");
    const { id, privateKey, webhookSecret } = github.app;
    const error = (fields, message) => {
      this.trouble ??= new Error(`The App logged "${message}": ${fields.error ?? fields.err}`);
    };
    this.app = await createGitHubApp({
      settings: { id, privateKey, webhookSecret, apiUrl: github.apiUrl, webUrl: github.url },
      context: { store, clock: time, config, host: localHost() },
      pusher: PUSHER,
      log: { info() {}, warn() {}, error },
      fetch: github.fetch,
    });
    this.app.start();
  }

  /** Returns the calls made meanwhile. Time stands still while the App is at work. */
  async pass(ms) {
    const { time, app, github } = this;
    const end = time.now() + ms;
    while (time.now() < end) {
      do await turn();
      while (app.isBusy());
      if (this.trouble) throw this.trouble;
      time.advance(Math.min(time.deadlines[0] ?? end, end) - time.now());
    }
    return github.requests.splice(0);
  }

  async close() {
    await this.app.stop();
    this.store.close();
  }
}

async function openSite() {
  const site = new Site(await inMemory());
  site.writeHistory();
  return site;
}

const paid = (calls) => calls.filter(({ path, status }) => status !== 304 && !/^\/app\b/.test(path)).length;

function share(what, calls, percent) {
  if (calls.some(({ status }) => status === 403)) throw new Error(`The quota ran out: ${what}.`);
  const found = `${paid(calls)}; ${((100 * paid(calls)) / QUOTA).toFixed(1)}% of the quota`;
  return { what, found, ...(percent && { target: `under ${percent}%`, met: 100 * paid(calls) < percent * QUOTA }) };
}

async function idleHour(say) {
  say("an idle hour");
  const site = await openSite();
  await site.start("60s");
  const first = await site.pass(MINUTE);
  await site.pass(2 * MINUTE);
  const pass = (await site.pass(MINUTE)).filter(({ path }) => path.startsWith("/repos/"));
  const hour = await site.pass(HOUR);
  await site.close();
  if (!hour.some(({ path }) => path.endsWith("/access_tokens"))) throw new Error("The hour had no change of token.");
  const isOneEach = pass.length === REPOS && new Set(pass.map(({ path }) => path)).size === REPOS;
  return [
    {
      what: "requests in a pass for an idle repository",
      found: `${pass.length / REPOS}, of which ${paid(pass) / REPOS} paid`,
      target: "1, conditional",
      met: isOneEach && paid(pass) === 0,
    },
    share("paid calls in an idle hour", hour, 10),
    share("paid calls in a new board's first pass", first),
  ];
}

async function restart(spread, say) {
  const where = `${PULLS} pull requests in ${spread} repositories`;
  say(`opening ${where}`);
  const site = await openSite();
  await site.start("20m");
  await site.pass(MINUTE);
  for (let n = 0; n < PULLS; n++) {
    const repo = site.repos[n % spread];
    repo.push(BY, `widget-${n}`, { [`widget-${n}.txt`]: "one" });
    const { number } = repo.openPull(BY, { head: `widget-${n}`, title: "Add a widget", body: BODY });
    repo.comment(BY, number, "/kanban adopt");
  }
  // GitHub's limit on new content spreads the board's posts over hours.
  const hasWrites = () => site.store.outbox.due(Number.MAX_SAFE_INTEGER, 1).length > 0;
  await site.pass(5 * HOUR);
  for (let hours = 0; hours < 12 && hasWrites(); hours++) await site.pass(HOUR);
  const open = site.store.cards
    .watched(0, 2 * PULLS)
    .filter(({ repoId, pullNumber }) => site.store.pulls.get(repoId, pullNumber)?.state === "open").length;
  if (open !== PULLS || hasWrites())
    throw new Error(`The board is not at rest, or has only ${open} open pull requests.`);
  say(`restarting with ${where}`);
  await site.start("60s");
  const pass = await site.pass(MINUTE);
  const hour = [...pass, ...(await site.pass(HOUR - MINUTE))];
  await site.close();
  return [share(`paid calls in the pass after a restart, ${where}`, pass, 20), share("  and in that hour", hour)];
}

export const quota = {
  title: `Polling ${REPOS} repositories with ${OLD_ISSUES} old issues each, every 60 s, in one installation`,
  async *measure(say) {
    yield* await idleHour(say);
    yield* await restart(PULLS, say);
    yield* await restart(5, say);
  },
};
