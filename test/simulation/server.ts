import { createPrivateKey } from "node:crypto";
import { Board } from "../../src/core/board/board.js";
import { Dispatcher } from "../../src/dispatch/dispatcher.js";
import { localHost } from "../../src/dispatch/host.js";
import { createGitHubApp } from "../../src/github/app.js";

const WRITES =
  /^(transaction|setLease|expire|add|save|put|amend|reconsider|remove|link|unlink|wakeHeld|wakeQueued|begin|finish|postpone|bury)$/;
/** Most commits write only to these, of which a card's view shows nothing. */
const UNSHOWN = ["inbox", "outbox", "facts", "words", "repoReads", "statusComments", "checkRuns"];
/** No card here has a path or a skill. */
export const HOST = { digest: localHost().digest, profileProblem: () => null, holdsCredential: () => false };
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

let privateKey = "";

export class Death extends Error {}

/** One life of the server. Once it is dead it has no store, no timers, no agents and no network. */
export class Server {
  alive = true;
  /** It dies in place of the commit after this many more. */
  commitsLeft = Infinity;
  #depth = 0;
  #listeners = new Set();

  constructor(world) {
    this.world = world;
    const { time, store, config } = world;
    const at = (when, wake) =>
      time.at(when, () => {
        try {
          if (this.alive) wake();
        } catch (error) {
          if (!(error instanceof Death)) throw error;
        }
      });
    const clock = { now: () => time.now(), at };
    const onCommit = (listener) => {
      const stop = store.onCommit(listener);
      this.#listeners.add(stop);
      return stop;
    };
    this.context = { store: { ...this.#mortalStore(store), onCommit }, clock, config, host: HOST };
  }

  async start() {
    const { github, agents, network, record } = this.world;
    const { context } = this;
    const complain = ({ err, error, stream }, message) =>
      this.alive && record.broken(3, `The server logged "${message}": ${err?.stack ?? `${stream}: ${error}`}`);
    const log = { info() {}, warn: ({ stream, error }) => record.note(`  ${stream} waits: ${error}`), error: complain };
    const calls = [
      "run",
      "recover",
      "unreleased",
      "release",
      "discard",
      "push",
      "show",
      "unshow",
      "replay",
      "replace",
      "isLost",
      "inspect",
    ];
    const runner = Object.fromEntries(calls.map((name) => [name, this.#whileAlive(agents[name].bind(agents))]));
    privateKey ||= createPrivateKey(github.app.privateKey).export({ type: "pkcs8", format: "pem" });
    const { id, webhookSecret } = github.app;
    const app = await createGitHubApp({
      settings: { id, privateKey, webhookSecret, apiUrl: github.apiUrl, webUrl: github.url },
      context,
      pusher: runner,
      log,
      fetch: this.#whileAlive((url, init) => network.fetch(url, init)),
    });
    await new Dispatcher(context, { runner, log, githubBranch: app.branchOf }).start();
    app.start();
    this.app = app;
    this.startedAt = this.world.time.now();
    this.board = new Board(context);
  }

  receive({ guid, event, action, signature, body }) {
    const { record } = this.world;
    if (!this.alive || !this.app) return record.count("faults: webhook met a dead server");
    record.count("GitHub: webhooks delivered");
    const { repository, issue, pull_request: pull, comment, review } = JSON.parse(body);
    const place = [repository?.name, (issue ?? pull)?.number].filter(Boolean).join("#");
    const about = [event, action, place, (comment ?? review)?.id].filter(Boolean).join(" ");
    record.note(`  webhook ${Number(guid.slice(-6))}: ${about}`);
    this.app.receive({ id: guid, name: event, signature, body }).then(
      ({ status, detail }) => status === 202 || record.broken(1, `A webhook was refused: ${detail}`),
      (error) => this.alive && record.broken(1, `A webhook was not stored: ${error.stack}`),
    );
  }

  #die() {
    this.alive = false;
    for (const stop of this.#listeners) stop();
    this.world.crashed();
  }

  /** A call that a dead server makes, or was waiting for, never returns. */
  #whileAlive(call) {
    return (...given) =>
      new Promise((resolve, reject) => {
        if (!this.alive) return;
        call(...given).then(
          (answer) => this.alive && resolve(answer),
          (error) => this.alive && reject(error),
        );
      });
  }

  #mortalStore(part, table) {
    return mapValues(part, (member, name) => {
      if (typeof member !== "function") return this.#mortalStore(member, name);
      const writes = WRITES.test(name);
      const shows = writes && table !== undefined && !UNSHOWN.includes(table);
      return (...given) => {
        if (this.alive && writes && this.#depth === 0 && this.commitsLeft-- === 0) this.#die();
        if (!this.alive) throw new Death("The server is dead.");
        const { watcher, rowsWritten } = this.world;
        // Half of all saves change nothing. One outside a transaction commits before it returns.
        const written = shows && this.#depth > 0 ? rowsWritten.get() : null;
        if (shows && written === null) watcher.isBehind = true;
        this.#depth++;
        try {
          return member(...given);
        } finally {
          this.#depth--;
          if (written !== null && rowsWritten.get() > written) watcher.isBehind = true;
        }
      };
    });
  }
}
