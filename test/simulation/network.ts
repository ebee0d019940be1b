import { MINUTE, SECOND } from "../support/clock.js";

/** A server restarts no sooner than this, so what its predecessor sent has landed. */
export const LONGEST_WAY_OUT = SECOND;

const LIMITED = { message: "You have exceeded a secondary rate limit." };
const UNKNOWN_TOKEN = { 401: "Bad credentials", 403: "Resource not accessible by integration", 404: "Not Found" };
/** The repository's issues, its comments, and one conversation's comments. */
const LAGGING_LIST = /^GET \/issues(\/comments|\/\d+\/comments)?(\?|$)/;
const LONGEST_LIST_LAG = MINUTE;

/** What lies between the server and GitHub. */
export class Network {
  /** Requests, pushes and webhooks on their way. */
  underWay = 0;
  /** When a write last failed, or a request was limited. */
  troubledAt = 0;
  /** By token: `{ until, status }`. */
  #unknownTokens = new Map();
  /** The issues and comments as they stood in each of the last seconds, newest first. */
  #past = [];

  constructor(world) {
    const { dice } = world;
    this.world = world;
    this.dropRate = dice.pick([0, 0.1, 0.3, 1]);
    this.faultRate = dice.pick([0, 0.05, 0.2]);
    this.lagRate = dice.pick([0, 0.2, 0.7]);
    // With every webhook dropped, this is a server with no public URL, and that outlasts the faults.
    this.unreachable = this.dropRate === 1;
    world.github.transport = (delivery) => this.#deliver(delivery);
    if (this.lagRate > 0) this.#remember();
  }

  /** Does `act` on GitHub, some time from now, and answers later still. Either half may be lost. */
  async carry(name, act, lost, rate = this.faultRate) {
    const { time, dice, record, stormy } = this.world;
    const fault = stormy && dice.chance(rate) ? dice.pick(["before", "after"]) : null;
    this.underWay++;
    await time.sleep(dice.between(5, dice.chance(0.1) ? LONGEST_WAY_OUT : 100));
    if (fault) {
      record.count(`faults: failure ${fault} a ${name.startsWith("GET") ? "read" : "write"}`);
      record.note(`fault ${fault} ${name}`);
    }
    const answer = fault === "before" ? null : await act();
    await time.sleep(dice.between(5, dice.chance(0.05) ? 8 * SECOND : 200));
    this.underWay--;
    if (fault && !name.startsWith("GET")) this.troubledAt = time.now();
    return fault ? lost() : answer;
  }

  fetch(url, init) {
    const { dice, record, stormy } = this.world;
    const name = `${init.method} ${url.replace(/^.*\/api(\/v3)?(\/repos\/acme\/widgets)?/, "")}`;
    const limited = stormy && dice.chance(this.faultRate / 20);
    record.count("GitHub: requests");
    const answer = async () => {
      const response = limited ? this.#rateLimit() : await this.#answer(name, url, { ...init, signal: undefined });
      record.note(`  ${name} ${response.status}`);
      return response;
    };
    const lost = () =>
      dice.chance(0.3)
        ? Promise.reject(new TypeError("fetch failed"))
        : Response.json({ message: "Server Error" }, { status: dice.pick([500, 502, 503]) });
    return this.carry(name, answer, lost, init.method === "GET" ? this.faultRate / 5 : this.faultRate);
  }

  async #answer(name, url, init) {
    const { github, time, dice, record, stormy } = this.world;
    const unknown = this.#unknownTokens.get(new Headers(init.headers).get("authorization"));
    if (unknown?.until > time.now()) {
      record.count("faults: new token refused");
      if (init.method !== "GET") this.troubledAt = time.now();
      return Response.json({ message: UNKNOWN_TOKEN[unknown.status] }, { status: unknown.status });
    }
    const lags = stormy && dice.chance(this.lagRate);
    if (lags && LAGGING_LIST.test(name)) return this.#inThePast(() => github.fetch(url, init));
    const response = await github.fetch(url, init);
    if (lags && name.endsWith("/access_tokens") && response.ok) {
      const { token } = await response.clone().json();
      const lag = dice.chance(0.15) ? dice.between(10 * SECOND, 30 * SECOND) : dice.between(0, 8 * SECOND);
      this.#unknownTokens.set(`token ${token}`, { until: time.now() + lag, status: dice.pick([401, 403, 404]) });
    }
    return response;
  }

  #remember() {
    const { repo, time, stormy } = this.world;
    const numbered = repo.numbered.map((issue) => ({ ...issue, labels: [...issue.labels] }));
    const comments = repo.comments.map((comment) => ({ ...comment }));
    this.#past = [{ numbered, comments }, ...this.#past.slice(0, LONGEST_LIST_LAG / SECOND - 1)];
    if (stormy) time.after(SECOND, () => this.#remember());
  }

  /** Each request has a lag of its own, so a list can go back in time. Nothing else runs while the stand-in answers. */
  async #inThePast(read) {
    const { repo, dice, record } = this.world;
    const seconds = Math.min(dice.between(2, dice.pick([10, LONGEST_LIST_LAG / SECOND])), this.#past.length - 1);
    record.count("faults: list lagged");
    record.note(`the next list lags by ${seconds} s`);
    const present = { numbered: repo.numbered, comments: repo.comments };
    const { numbered, comments } = this.#past[seconds];
    // A conversation that is too new for the repository's list has an empty list of its own.
    Object.assign(repo, {
      numbered,
      comments,
      issue: (number) => present.numbered.find((each) => each.number === number),
    });
    try {
      return await read();
    } finally {
      Object.assign(repo, present);
      delete repo.issue;
    }
  }

  #rateLimit() {
    const { dice, record, time } = this.world;
    record.count("faults: rate limit");
    this.troubledAt = time.now();
    const wait = dice.between(1, 90);
    const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.ceil(time.now() / SECOND) + wait) };
    const headers = dice.pick([{ "retry-after": String(wait) }, spent, {}]);
    return Response.json(LIMITED, { status: dice.pick([403, 429]), headers });
  }

  #deliver(delivery) {
    const { time, dice, record, stormy } = this.world;
    if (this.unreachable || (stormy && dice.chance(this.dropRate))) return record.count("faults: webhook dropped");
    const copies = stormy && dice.chance(0.1) ? 2 : 1;
    record.count("faults: webhook repeated", copies - 1);
    for (let copy = 0; copy < copies; copy++) {
      const late = stormy && dice.chance(0.15);
      if (late) record.count("faults: webhook delayed");
      this.underWay++;
      time.after(dice.between(10, late ? 3 * MINUTE : SECOND), () => {
        this.underWay--;
        this.world.server.receive(delivery);
      });
    }
  }
}
