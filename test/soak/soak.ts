/** Kills the built server again and again while a maintainer works with it, lets it rest, and audits the result. */

import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { confinementProblem } from "../../src/runner/sandbox/confine.js";
import { Dice } from "../simulation/dice.js";
import { appEnvironment } from "../support/app-environment.js";
import { audit, query, queued } from "./audit.js";
import { Maintainer, postsOfApp } from "./maintainer.js";
import { Server } from "./server.js";
import { Watch } from "./watch.js";

const MOMENTS = {
  random: 5,
  "start-up": 3,
  "write taken": 6,
  "write not taken": 2,
  push: 2,
  "agent start": 1,
  "edit made": 3,
  "agent end": 2,
};
const AMBUSH_MS = 4000;
const ACT_EVERY_MS = 400;
/** A card that was cut off many times in a row backs off for 64 s. */
const REST_MS = 150_000;

async function setScene(build, seed) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "kanbounce-soak-")));
  const github = new FakeGitHub({ dir: join(root, "github") });
  github.rateLimit = 1_000_000;
  const { host } = new URL(await github.listen());
  const repo = github.createRepository("acme/widgets", { roles: { maintainer: "admin" } });
  const home = join(root, "home");
  const env = {
    ...appEnvironment(root, github.app),
    ...{ PATH: process.env.PATH, HOME: root, TMPDIR: root, KANBOUNCE_HOME: home },
    ...{ GHE_HOST: host, GHE_PROTOCOL: "http" },
  };
  const server = new Server(build, root, env, github);
  const watch = new Watch(new Dice(`agents ${seed}`), () => server.life);
  const tools = join(root, "tools");
  mkdirSync(tools);
  copyFileSync(new URL("agent.mjs", import.meta.url), join(tools, "agent.mjs"));
  const port = await watch.listen();
  const command = [process.execPath, join(tools, "agent.mjs"), String(port)];
  const free = { command, env: ["SOAK_LIFE"], sandbox: "none" };
  const confined = {
    ...free,
    reads: [tools],
    network: [`127.0.0.1:${port}`],
    sandbox: confinementProblem(env.PATH) ? "none" : "auto",
  };
  const config = {
    profiles: { free, confined },
    defaults: { author: "free", reviewer: "confined", settle: "100ms", max_review_rounds: 100 },
    limits: { runs_per_day: null, open_prs_per_repo: null },
    reconcile_every: "1s",
  };
  writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify(config));
  return { root, home, github, repo, server, watch, maintainer: new Maintainer(new Dice(`people ${seed}`), repo) };
}

/** One life of the server. Returns the moment at which it was really killed. */
async function liveAndDie({ server, github, watch }, dice) {
  const aim = dice.weighted(MOMENTS);
  const [share, lateMs] = [dice.between(0, 1000) / 1000, dice.pick([0, 0, 20, 100])];
  let moment = null;
  const strike = (now) => {
    if (moment) return false;
    moment = now;
    server.note(`killed at: ${now}`);
    if (now === "agent end") setTimeout(() => server.kill(), lateMs);
    else server.kill();
    return true;
  };
  watch.onMoment = (now) => now === aim && strike(now);
  github.fault = ({ method, path }) => {
    if (aim === "push" && path.endsWith("/git-receive-pack")) strike(aim);
    // Only these would show if they were made twice.
    const creates = method === "POST" && /\/(comments|replies|reviews|pulls|check-runs)$/.test(path);
    if (creates && aim.startsWith("write") && strike(aim) && aim === "write not taken") return { status: 502 };
  };
  const listening = server.start();
  // The first half of a start only loads modules.
  if (aim === "start-up") await Promise.race([sleep(server.startMs * (0.5 + share / 2)), listening]);
  else {
    await Promise.race([listening, sleep(REST_MS, null, { ref: false })]);
    await Promise.race([sleep(aim === "random" ? share * 2000 : AMBUSH_MS), server.exited]);
  }
  strike(aim === "start-up" ? aim : "random");
  await server.exited;
  await sleep(share * 300);
  return moment;
}

/** Returns the time since which the board has had no work. */
async function rest({ server, github, watch, maintainer, home }) {
  github.fault = undefined;
  watch.onMoment = () => {};
  const until = Date.now() + REST_MS;
  await Promise.race([server.start(), sleep(REST_MS, null, { ref: false })]);
  let idleSince = Date.now();
  // Long enough for two passes of reconciling to add whatever they would.
  for (let calm = 0; calm < 10 && Date.now() < until; await sleep(250)) {
    for (const issue of maintainer.open) maintainer.mergeIfContent(issue);
    const busy = maintainer.open.length + watch.alive + query(home, "SELECT id FROM cards WHERE lane != 'done'").length;
    if (busy > 0) idleSince = Date.now();
    calm = busy + queued(home, idleSince).length > 0 ? 0 : calm + 1;
  }
  await server.kill("SIGTERM");
  return idleSince;
}

function tallyOf({ repo, watch, maintainer, home }, moments) {
  const tally = { kills: moments.length };
  const count = (name, by = 1) => {
    tally[name] = (tally[name] ?? 0) + by;
  };
  for (const moment of moments.toSorted()) count(`kills at: ${moment}`);
  count("issues", maintainer.issues.length);
  count("pull requests merged", repo.pulls.filter(({ merge }) => merge).length);
  for (const { kind } of maintainer.issues.flatMap(({ owed }) => owed)) count(kind);
  count("posts by the App", postsOfApp(repo).length);
  count("agents", watch.agents.length);
  count("agents confined", watch.agents.filter(({ confined }) => confined).length);
  count("edits that outlived their run", watch.agents.filter(({ edited, result }) => edited?.length && !result).length);
  count("agents cut off", watch.agents.filter(({ result }) => !result).length);
  for (const { state } of query(home, "SELECT state FROM runs")) count(`runs ${state}`);
  return tally;
}

/** `build` holds `dist/`. The folder `root` is kept if there are violations. */
export async function soak({ build, kills, seed, onKill = (_count) => {} }) {
  const scene = await setScene(build, seed);
  const { root, server, watch, github, maintainer } = scene;
  const dice = new Dice(`kills ${seed}`);
  const isWatched = () => github.requests.some(({ path }) => path.endsWith("/widgets/issues"));
  const abandon = () => void server.kill();
  process.on("exit", abandon);
  // A command from before the App first saw the repository is never run.
  const acting = setInterval(() => isWatched() && maintainer.act(), ACT_EVERY_MS);
  try {
    const moments = [];
    while (moments.length < kills) onKill(moments.push(await liveAndDie(scene, dice)));
    clearInterval(acting);
    const idleSince = await rest(scene);
    const outcome = { root, violations: audit(scene, idleSince), tally: tallyOf(scene, moments) };
    if (outcome.violations.length === 0) rmSync(root, { recursive: true });
    else
      writeFileSync(
        join(root, "record.json"),
        JSON.stringify({ agents: watch.agents, issues: maintainer.issues, posts: postsOfApp(scene.repo) }),
      );
    return outcome;
  } finally {
    clearInterval(acting);
    await server.kill();
    process.off("exit", abandon);
    watch.close();
    await github.close();
  }
}
