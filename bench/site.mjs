/** The built server as an operator runs it, and the stand-in GitHub beside it. */

import { openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { ENV, end, newFolder, nextMessage, run, startNode, startPeer, until } from "./processes.mjs";

export const CLI = join(import.meta.dirname, "../dist/cli/main.js");
const probeFlags = (name) => ["--expose-gc", "--import", new URL(`${name}-probe.mjs`, import.meta.url).href];
const TOKEN = "a-token-that-only-the-benchmark-uses";

/** It prints the time of its first line. Then an author edits a file and answers its feedback, and a reviewer approves. */
const SCRIPT = `console.log(performance.timeOrigin + performance.now());
const fs = require("fs"), { KANBOUNCE_BRIEF, KANBOUNCE_RESULT } = process.env;
if (KANBOUNCE_BRIEF) {
  const { role, feedback } = JSON.parse(fs.readFileSync(KANBOUNCE_BRIEF));
  if (role === "author") fs.appendFileSync("widget.txt", "more\\n");
  const replies = feedback.map(({ id }) => ({ feedback: id, outcome: "fixed", body: "Done." }));
  const result = role === "author" ? { replies } : { verdict: "approve" };
  fs.writeFileSync(KANBOUNCE_RESULT, JSON.stringify({ summary: "Done.", ...result }));
}`;
export const AGENT = [process.execPath, "-e", SCRIPT];

export const configWith = ({ sandbox = "none", reviewer = null, ...rest } = {}) => ({
  profiles: { writer: { command: AGENT, sandbox }, critic: { command: AGENT, sandbox } },
  defaults: { author: "writer", reviewer, settle: "0ms" },
  limits: { runs_per_day: 1000, open_prs_per_repo: null },
  ...rest,
});

export async function startGitHub() {
  const ask = await startPeer("github.mjs");
  return { ask, ...(await ask("listen", newFolder())) };
}

/** A bare clone in a new folder, and a person's git for it and its worktrees. */
export async function cloneWith(origin, token) {
  const folder = newFolder();
  const basic = btoa(`x-access-token:${token}`);
  const settings = [`http.extraHeader=Authorization: Basic ${basic}`, "maintenance.auto=false"];
  const flags = [...settings, "user.name=person", "user.email=person@example.com"].flatMap((each) => ["-c", each]);
  const git = (place, ...args) => run("git", [...flags, ...args], { cwd: join(folder, place), env: ENV });
  await git(".", "clone", "-q", "--bare", origin, "clone");
  return { folder, git };
}

export class Server {
  constructor({ github, home = newFolder(), variables, ...config } = {}) {
    Object.assign(this, { github, home, variables });
    writeFileSync(join(home, "kanbounce.yml"), JSON.stringify(configWith(config)));
  }

  get env() {
    const { github, home, url } = this;
    const app = github && {
      APP_ID: String(github.id),
      PRIVATE_KEY: github.privateKey,
      WEBHOOK_SECRET: github.webhookSecret,
      GHE_HOST: new URL(github.url).host,
      GHE_PROTOCOL: "http",
    };
    const own = { KANBOUNCE_HOME: home, KANBOUNCE_CONFIG: join(home, "kanbounce.yml"), KANBOUNCE_TOKEN: TOKEN };
    return { HOST: "127.0.0.1", PORT: "0", ...this.variables, ...own, ...app, ...(url && { KANBOUNCE_URL: url }) };
  }

  /** `probe` is "heap" or "stall". */
  async start({ probe } = {}) {
    const path = join(this.home, "server.log");
    const log = openSync(path, "w");
    // Flags such as --cpu-prof that are given to the benchmark's own Node apply to the server too.
    const flags = [...process.execArgv, ...(probe ? probeFlags(probe) : [])];
    const stdio = ["ignore", log, "inherit", probe ? "ipc" : "ignore"];
    this.child = startNode([...flags, CLI, "serve"], { env: this.env, stdio });
    const listening = () => {
      if (this.child.exitCode !== null) throw new Error("The server did not start.");
      return /^.*"msg":"listening".*$/m.exec(readFileSync(path, "utf8"));
    };
    this.url = JSON.parse((await until("the server", listening))[0]).url;
    await this.github?.ask("sendWebhooksTo", `${this.url}/api/github/webhooks`);
    return this;
  }

  async stop() {
    await this.github?.ask("sendWebhooksTo", null);
    await end(this.child);
  }

  askProbe() {
    this.child.send("measure");
    return nextMessage(this.child);
  }

  /** A POST if it has a body. */
  async call(path, body) {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
    const request = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) };
    const response = await fetch(`${this.url}${path}`, request);
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} was answered with ${response.status}: ${text}`);
    return text;
  }

  async api(path, body) {
    return JSON.parse(await this.call(`/api/v1${path}`, body));
  }

  /** The first column of a query's first row, read from the server's file. */
  read(query) {
    const db = new Database(join(this.home, "board.db"), { readonly: true });
    const value = db.prepare(query).pluck().get();
    db.close();
    return value;
  }

  /** Resolves once no run is live or due, and neither queue has anything due within `horizonMs`. */
  async rest(horizonMs = 0) {
    let calmLooks = 0;
    const isCalm = async () => {
      await this.github.ask("delivered");
      const due = (table) => `EXISTS (SELECT 1 FROM ${table} WHERE due_at <= ${Date.now() + horizonMs})`;
      const busy = this.read(`SELECT ${due("inbox")} OR ${due("outbox")}
        OR EXISTS (SELECT 1 FROM runs WHERE ended_at IS NULL)
        OR EXISTS (SELECT 1 FROM dispatch_notes WHERE queued = 1 OR wake_at IS NOT NULL)`);
      calmLooks = busy ? 0 : calmLooks + 1;
      return calmLooks === 2;
    };
    await until("the server to rest", isCalm, 50);
  }
}

export const REPO = "acme/widgets";
export const PULL = 2;

/** A server whose one card went from a labelled issue to acceptance. */
export async function serverWithPull({ files = 10, ...config } = {}) {
  const github = await startGitHub();
  const origin = await github.ask("createRepository", REPO, files);
  const server = await new Server({ github, reconcile_every: "1h", ...config }).start();
  await github.ask("labelIssue", REPO);
  await server.rest();
  const { lane, turn } = await server.api("/cards/1");
  if (lane !== "acceptance") throw new Error(`The card is in ${lane}: ${turn.detail}`);
  return { github, server, origin };
}
