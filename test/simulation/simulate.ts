import { subtle } from "node:crypto";
import Database from "better-sqlite3";
import { parseConfig } from "../../src/config/file.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { openDatabase, storeOn } from "../../src/store/sqlite.js";
import { HOUR, MINUTE, SECOND } from "../support/clock.js";
import { Agents } from "./agents.js";
import { keepsMoving, saysItMoves } from "./checks/silence.js";
import { SAME_THREAD_CRYPTO } from "./crypto.js";
import { Dice } from "./dice.js";
import { MemoryGit } from "./git.js";
import { LONGEST_WAY_OUT, Network } from "./network.js";
import { People } from "./people.js";
import { checkAtRest, checkChange } from "./promises.js";
import { Record } from "./record.js";
import { HOST, Server } from "./server.js";
import { VirtualTime } from "./time.js";
import { isFinished, Watcher } from "./watcher.js";

const PROFILE = { command: ["agent"], sandbox: "none" };
/** Only such a profile may review a fork. */
const CONFINED = { command: ["agent"] };
const ROLES = { maintainer: "admin", teammate: "write", triager: "triage", reader: "read" };
const LONGEST_CALM = 3 * HOUR;
const JUDGE_EVERY = 10 * SECOND;
/** The reconciler's slow sweep reads this many cards on each pass. */
const CARDS_PER_SWEEP = 3;
/** The migrations take as long as a tenth of a story. */
const EMPTY_BOARD = openDatabase(":memory:").serialize();

class World {
  /** While it is, people act and things go wrong. */
  stormy = true;
  time = new VirtualTime();
  record = new Record(this.time);
  git = new MemoryGit(this.time);
  store = storeOn(new Database(EMPTY_BOARD).exec("PRAGMA temp_store = MEMORY"));

  constructor(seed) {
    const dice = new Dice(seed);
    this.dice = dice;
    this.store.board.put({ identity: "simulated" });
    this.github = new FakeGitHub({ git: this.git, now: () => this.time.now() });
    this.repo = this.github.createRepository("acme/widgets", { roles: ROLES, files: { "shared.txt": "first" } });
    this.network = new Network(this);
    this.agents = new Agents(this);
    const reviewer = dice.pick([{ reviewer: "critic" }, { reviewer: "critic" }, { reviewer: "@teammate" }, {}]);
    const screener = dice.chance(0.35) && { screener: "sorter" };
    /** Whether the first issue is planned, and whether people ask for reviews of their own pull requests. */
    this.plans = dice.chance(0.3);
    this.reviews = dice.chance(0.3);
    const stack = this.plans && dice.chance(0.8) && { stack: true };
    const automatic = this.reviews && reviewer.reviewer === "critic" && dice.chance(0.5) && { review_pulls: true };
    const settings = {
      defaults: {
        author: "writer",
        ...reviewer,
        ...screener,
        ...stack,
        ...automatic,
        settle: dice.pick(["auto", "0s"]),
        max_review_rounds: 2,
      },
      concurrency: dice.between(1, 2),
      reconcile_every: dice.pick(this.network.unreachable ? ["1m", "2m"] : ["2m", "5m", "10m"]),
    };
    this.config = parseConfig(
      { profiles: { writer: PROFILE, critic: CONFINED, spare: PROFILE, sorter: PROFILE }, ...settings },
      "/",
    );
    const context = { store: this.store, clock: this.time, config: this.config, host: HOST };
    this.watcher = new Watcher(this, context, (card) => {
      checkChange(this, card);
      this.people.notice(card);
    });
    this.people = new People(this);
    const { dropRate, faultRate, lagRate } = this.network;
    this.record.note(JSON.stringify({ ...settings, dropRate, faultRate, lagRate }));
  }

  get cards() {
    return this.watcher.cards;
  }

  /** Commands from before the App knew the repository are history, and get no answer. */
  get isWatched() {
    return this.store.repos.get(this.repo.id) !== undefined;
  }

  boot() {
    this.record.note("the server starts");
    const server = new Server(this);
    this.server = server;
    if (this.stormy && this.dice.chance(0.15)) server.commitsLeft = this.dice.between(0, 30);
    server.start().catch((error) => server.alive && this.record.broken(3, `It did not start: ${error.stack}`));
  }

  crashed() {
    this.record.note("the server CRASHES");
    this.record.count("faults: server crash");
    const down = this.dice.between(LONGEST_WAY_OUT + 1, this.dice.pick([3 * SECOND, 2 * MINUTE]));
    this.time.after(down, () => this.boot());
  }

  async storm() {
    const { dice, time, people } = this;
    const crashRate = dice.pick([0, 0.05, 0.15]);
    time.after(0, () => this.boot());
    time.every(JUDGE_EVERY, () => keepsMoving(this));
    await time.pass(dice.between(0, 5 * SECOND));
    for (let left = 60; this.plans && !this.isWatched && left > 0; left--) await time.pass(5 * SECOND);
    people.act(this.plans ? "planIssue" : "openIssue");
    const play = async (longestWait, act) => {
      if (dice.chance(crashRate)) this.server.commitsLeft = dice.between(0, 40);
      if (dice.chance(0.01)) this.github.revokeTokens();
      await time.pass(dice.between(0, longestWait));
      time.after(0, act);
    };
    // A plan takes many turns, which acts at random would seldom give it.
    const tend = async (turns) => {
      for (let left = turns; left > 0 && this.plans; left--) await play(MINUTE, () => people.tendPlan());
    };
    await tend(dice.between(0, 12));
    for (let left = this.plans ? dice.between(5, 15) : dice.between(10, 30); left > 0; left--)
      await play(dice.pick([SECOND, 15 * SECOND, MINUTE]), () => people.act());
    await tend(dice.between(2, 12));
    // In a lull the people are gone and the faults are not, so a stuck card has time to show.
    await time.pass(dice.chance(0.15) ? dice.between(6 * MINUTE, 10 * MINUTE) : dice.between(0, MINUTE));
    this.stormy = false;
    this.server.commitsLeft = Infinity;
    this.record.note("faults stop");
  }

  #unrest() {
    const { store, server, network, agents } = this;
    if (!server.alive || !server.app) return "the server is down";
    const [entry] = [store.inbox, store.outbox].flatMap((queue) => queue.due(Number.MAX_SAFE_INTEGER, 1));
    if (entry) return `${entry.stream} is queued: ${entry.error}`;
    if (network.underWay > 0 || agents.working.length > 0) return "something is under way";
    const moving = this.cards.find(saysItMoves);
    return moving ? `K${moving.id} is on the move` : null;
  }

  /** Rest is empty queues, and a whole round of reconciling that changed nothing. */
  async calm() {
    const { time, record, repo } = this;
    const end = time.now() + LONGEST_CALM;
    const state = () => JSON.stringify([this.cards.map(({ events }) => events.length), repo.comments.length]);
    for (let before = null; time.now() < end; ) {
      while (this.#unrest() && time.now() < end) await time.pass(5 * SECOND);
      if (state() === before && !this.#unrest()) return true;
      before = state();
      const unfinished = this.cards.filter((card) => !isFinished(card)).length;
      await time.pass(this.config.reconcile_every * Math.max(1, Math.ceil(unfinished / CARDS_PER_SWEEP)));
    }
    record.broken(3, `There is no rest: ${this.#unrest() ?? "cards keep changing"}.`);
    return false;
  }
}

/** Plays one seed, and returns `{ seed, violations, trace, tally }`. One at a time in a process. */
export async function simulate(seed) {
  Object.assign(subtle, SAME_THREAD_CRYPTO);
  const world = new World(seed);
  const { violations, trace, tally } = world.record;
  try {
    await world.storm();
    if (await world.calm()) checkAtRest(world);
  } catch (error) {
    world.record.broken(3, `The simulation stopped: ${error.stack}`);
  } finally {
    world.store.close();
    for (const name of Object.keys(SAME_THREAD_CRYPTO)) delete subtle[name];
  }
  return { seed, violations, trace, tally };
}
