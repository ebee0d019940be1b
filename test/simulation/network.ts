import { MINUTE, SECOND } from "../support/clock.js";
import { isList, Past } from "./lag.js";

/** A server restarts no sooner than this, so what its predecessor sent has landed. */
export const LONGEST_WAY_OUT = SECOND;

const LIMITED = { message: "You have exceeded a secondary rate limit." };
const UNKNOWN_TOKEN = { 401: "Bad credentials", 403: "Resource not accessible by integration", 404: "Not Found" };

/** What lies between the server and GitHub. */
export class Network {
  /** Requests, pushes and webhooks on their way. */
  underWay = 0;
  /** When a write last failed, or a request was limited. */
  troubledAt = 0;
  /** By token: `{ until, status }`. */
  #unknownTokens = new Map();
  /** By repository name, if lists lag in this story. */
  #pasts = new Map();

  constructor(world) {
    const { dice } = world;
    this.world = world;
    this.dropRate = dice.pick([0, 0.1, 0.3, 1]);
    this.faultRate = dice.pick([0, 0.05, 0.2]);
    this.lagRate = dice.pick([0, 0.2, 0.7]);
    // With every webhook dropped, this is a server with no public URL, and that outlasts the faults.
    this.unreachable = this.dropRate === 1;
    world.github.transport = (delivery) => this.#deliver(delivery);
  }

  watch(repo) {
    if (this.lagRate > 0) this.#pasts.set(repo.name, new Past(this.world, repo));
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
    const [, repo, path] = /^.*?\/api(?:\/v3)?(?:\/repos\/acme\/(\w+))?(.*)/.exec(url);
    const name = `${init.method} ${path}`;
    const limited = stormy && dice.chance(this.faultRate / 20);
    record.count("GitHub: requests");
    const answer = async () => {
      const response = limited
        ? this.#rateLimit()
        : await this.#answer(name, repo, url, { ...init, signal: undefined });
      record.note(`  ${repo ? `${repo} ` : ""}${name} ${response.status}`);
      if (response.status === 201 && /\/(comments|replies)$/.test(path))
        record.note(
          `the App on ${repo}#${/\d+/.exec(path)}: ${JSON.parse(init.body).body.replace(/\s+/g, " ").slice(0, 200)}`,
        );
      return response;
    };
    const lost = () =>
      dice.chance(0.3)
        ? Promise.reject(new TypeError("fetch failed"))
        : Response.json({ message: "Server Error" }, { status: dice.pick([500, 502, 503]) });
    return this.carry(name, answer, lost, init.method === "GET" ? this.faultRate / 5 : this.faultRate);
  }

  async #answer(name, repo, url, init) {
    const { github, time, dice, record, stormy } = this.world;
    const unknown = this.#unknownTokens.get(new Headers(init.headers).get("authorization"));
    if (unknown?.until > time.now()) {
      record.count("faults: new token refused");
      if (init.method !== "GET") this.troubledAt = time.now();
      return Response.json({ message: UNKNOWN_TOKEN[unknown.status] }, { status: unknown.status });
    }
    const lags = stormy && dice.chance(this.lagRate);
    const past = lags && isList(name, init.body) && this.#pasts.get(repo ?? JSON.parse(init.body).variables.name);
    if (past) return past.read(name, () => github.fetch(url, init));
    const response = await github.fetch(url, init);
    // Not every write sends a webhook.
    if (init.method !== "GET") for (const each of repo ? [repo] : this.#pasts.keys()) this.#remember(each);
    if (lags && name.endsWith("/access_tokens") && response.ok) {
      const { token } = await response.clone().json();
      const lag = dice.chance(0.15) ? dice.between(10 * SECOND, 30 * SECOND) : dice.between(0, 8 * SECOND);
      this.#unknownTokens.set(`token ${token}`, { until: time.now() + lag, status: dice.pick([401, 403, 404]) });
    }
    return response;
  }

  #remember(repo) {
    if (this.world.stormy) this.#pasts.get(repo)?.remember();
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
    if (this.lagRate > 0) this.#remember(JSON.parse(delivery.body).repository?.name);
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
