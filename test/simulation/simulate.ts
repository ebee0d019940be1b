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
import { NO_TIME_LIMITS, PLAIN_MESSAGES } from "./messages.js";
import { LONGEST_WAY_OUT, Network } from "./network.js";
import { Operator } from "./operator.js";
import { Project } from "./project.js";
import { checkAtRest, checkChange } from "./promises.js";
import { Record } from "./record.js";
import { HOST, Server } from "./server.js";
import { VirtualTime } from "./time.js";
import { isFinished, Watcher } from "./watcher.js";

const PROFILE = { command: ["agent"], sandbox: "none" };
/** Only such a profile may review a fork. */
const CONFINED = { command: ["agent"] };
const LONGEST_CALM = 3 * HOUR;
const JUDGE_EVERY = 10 * SECOND;
/** The reconciler's slow sweep reads this many cards on each pass. */
const CARDS_PER_SWEEP = 3;
/** The migrations take as long as a tenth of a story. */
const EMPTY_BOARD = openDatabase(":memory:").serialize();

class World {
  /** While it is, people act and things go wrong. */
  stormy = true;
  /** How many issues people have opened to be worked on. */
  tasks = 0;
  time = new VirtualTime();
  record = new Record(this.time);
  git = new MemoryGit(this.time);
  #db = new Database(EMPTY_BOARD).exec("PRAGMA temp_store = MEMORY");
  store = storeOn(this.#db);
  rowsWritten = this.#db.prepare("SELECT total_changes()").pluck();

  constructor(seed) {
    const dice = new Dice(seed);
    this.dice = dice;
    this.store.board.put({ identity: "simulated" });
    this.github = new FakeGitHub({ git: this.git, now: () => this.time.now() });
    this.network = new Network(this);
    this.agents = new Agents(this);
    const reviewer = dice.pick([{ reviewer: "critic" }, { reviewer: "critic" }, { reviewer: "@teammate" }, {}]);
    const screener = dice.chance(0.35) && { screener: "sorter" };
    this.screens = Boolean(screener);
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
      const project = this.projectOf(card);
      checkChange(project, card);
      project.people.notice(card);
    });
    this.operator = new Operator(this);
    const names = dice.chance(0.35) ? ["acme/widgets", "acme/other"] : ["acme/widgets"];
    this.projects = names.map((name) => new Project(this, name));
    for (const { repo } of this.projects) this.network.watch(repo);
    const { dropRate, faultRate, lagRate } = this.network;
    this.record.note(JSON.stringify({ ...settings, repositories: names, dropRate, faultRate, lagRate }));
  }

  get cards() {
    return this.watcher.cards;
  }

  projectOf(card) {
    return this.projects.find(({ repo }) => repo.fullName === card.repo);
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
    const { dice, time, projects } = this;
    const [first, second] = projects;
    const { people } = first;
    const crashRate = dice.pick([0, 0.05, 0.15]);
    time.after(0, () => this.boot());
    for (const project of projects) time.every(JUDGE_EVERY, () => keepsMoving(project));
    await time.pass(dice.between(0, 5 * SECOND));
    for (let left = 60; this.plans && !first.isWatched && left > 0; left--) await time.pass(5 * SECOND);
    people.act(this.plans ? "planIssue" : "openIssue");
    second?.people.act("openIssue");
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
    for (let left = this.plans ? dice.between(5, 15) : dice.between(9, 26); left > 0; left--)
      await play(dice.pick([SECOND, 15 * SECOND, MINUTE]), () =>
        (second && dice.chance(0.35) ? second : first).people.act(),
      );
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
    const moving = [...this.cards, ...this.watcher.questions].find(saysItMoves);
    return moving ? `K${moving.id} is on the move` : null;
  }

  /** Rest is empty queues, and a whole round of reconciling that changed nothing. */
  async calm() {
    const { time, record, projects } = this;
    const end = time.now() + LONGEST_CALM;
    const state = () =>
      `${this.cards.map(({ events }) => events.length)} ${projects.map(({ repo }) => repo.comments.length)}`;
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

/** Returns what puts the object's own members back. */
function replace(object, members) {
  const own = Object.fromEntries(Object.keys(members).map((name) => [name, object[name]]));
  Object.assign(object, members);
  return () => Object.assign(object, own);
}

/** Plays one seed, and returns `{ seed, violations, trace, tally }`. One at a time in a process. */
export async function simulate(seed) {
  const replaced = [
    replace(subtle, SAME_THREAD_CRYPTO),
    replace(globalThis, PLAIN_MESSAGES),
    replace(AbortSignal, NO_TIME_LIMITS),
  ];
  const world = new World(seed);
  const { violations, trace, tally } = world.record;
  try {
    await world.storm();
    if (await world.calm()) checkAtRest(world);
  } catch (error) {
    world.record.broken(3, `The simulation stopped: ${error.stack}`);
  } finally {
    world.store.close();
    for (const restore of replaced) restore();
  }
  return { seed, violations, trace, tally };
}
