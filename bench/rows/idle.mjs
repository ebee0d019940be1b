import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { atRealSize, commentsLike, send } from "../load.mjs";
import { cpuMs, residentMb, startNode } from "../processes.mjs";
import { number } from "../report.mjs";
import { Server, startGitHub } from "../site.mjs";
import { drained } from "./deliveries.mjs";

const OWNERS = Array.from({ length: 10 }, (_, n) => `team${n}`);
const REPOS = OWNERS.map((owner) => `${owner}/widgets`);
const PULLS_EACH = 20;
/** The default `reconcile_every`, so that it holds exactly one pass. */
const WINDOW_S = 60;
const MOST_WINDOWS = 3;
const FOLLOW_UP_MS = 11_000;
/** GitHub limits the content made in a minute, and opening these pull requests passes that. */
const WRITE_LIMIT_MS = 61_000;
/** Enough to fill SQLite's cache, and to have the hot code compiled. */
const WARM_UP = 20_000;
const DELIVERIES = 100_000;
const PER_BATCH = 5000;
const MOST_RESIDENT_MB = 200;
/** The least that keeping anything costs: one slot of an array. */
const POINTER_BYTES = 8;
const MB = 2 ** 20;
const READINGS = 10;

async function openPulls(say) {
  const github = await startGitHub();
  for (const name of REPOS) await github.ask("createRepository", name, 1);
  const server = await new Server({ github, owners: OWNERS }).start();
  const pulls = [];
  for (const name of REPOS) {
    say(`${pulls.length} pull requests open`);
    for (let n = 0; n < PULLS_EACH; n++) pulls.push([name, await github.ask("offerPull", name, `widget-${n}`)]);
  }
  say("waiting for the writes that GitHub's limits hold back");
  await server.rest(WRITE_LIMIT_MS);
  const open = server.read(
    "SELECT count(*) FROM cards JOIN pulls ON pulls.repo_id = cards.repo_id AND number = pull_number WHERE lane = 'acceptance' AND state = 'open'",
  );
  if (open !== pulls.length) throw new Error(`Only ${open} cards have an open pull request.`);
  return { github, server, pulls };
}

/** For half an hour after a change, the server still polls a card's checks and is not idle. */
async function letAnHourPass(server) {
  await server.stop();
  const db = new Database(join(server.home, "board.db"));
  db.exec("UPDATE cards SET updated_at = updated_at - 3600000");
  db.close();
  await server.start();
  // What changed last is read in two passes, and again later where GitHub does not yet know what merges.
  await sleep((WINDOW_S + 1) * 1000);
  await server.rest(FOLLOW_UP_MS);
}

/** A pass that reads every pull request is still catching up with the restart, so the next one is watched. */
async function idleWindow({ github, server, pulls }, say) {
  for (let window = 1; ; window++) {
    say(`watching for ${WINDOW_S} s`);
    await github.ask("takeRequests");
    const before = cpuMs(server.child);
    await sleep(WINDOW_S * 1000);
    const percent = (cpuMs(server.child) - before) / (10 * WINDOW_S);
    const requests = await github.ask("takeRequests");
    if (requests.length < pulls.length || window === MOST_WINDOWS) return { percent, requests };
  }
}

/** The least of some readings, a second apart. Work in progress holds a megabyte or two, and only ever adds. */
async function leastOf(read) {
  const readings = [];
  while (readings.length < READINGS) readings.push(await sleep(1000).then(read));
  return Math.min(...readings);
}

/** GitHub does not have these comments, so a poll would find them deleted. This server polls only as it starts. */
async function growth({ github, server: idler, pulls }, say) {
  await idler.stop();
  const server = await new Server({ github, home: idler.home, owners: OWNERS, reconcile_every: "1h" }).start({
    probe: "heap",
  });
  await server.api("/pause", {});
  await server.rest();
  const payloads = [];
  for (const pull of pulls) payloads.push(atRealSize(await github.ask("comment", ...pull, "Please rename it.")));
  let peak = 0;
  async function restAfter(from, to) {
    for (let sent = from; sent < to; sent += PER_BATCH) {
      say(`${number(sent)} deliveries, ${number(residentMb(server.child))} MB`);
      await send(server.url, commentsLike(github, payloads, PER_BATCH));
      await drained(server);
      peak = Math.max(peak, residentMb(server.child));
    }
    const taken = server.read("SELECT count(*) FROM feedback WHERE state = 'pending'");
    if (taken < to) throw new Error(`Only ${taken} of ${to} deliveries became feedback.`);
    // Resident size first, since measuring the heap collects it.
    return { resident: await leastOf(() => residentMb(server.child)), live: await leastOf(() => server.askProbe()) };
  }
  const early = await restAfter(0, WARM_UP);
  const late = await restAfter(WARM_UP, WARM_UP + DELIVERIES);
  const kept = (late.live - early.live) / DELIVERIES;
  const heaps = `${number(late.live / MB)} MB after ${number(DELIVERIES)}; ${number(early.live / MB)} MB before them`;
  return [
    {
      what: "live heap kept per delivery",
      found: `${kept.toFixed(1)} bytes; ${heaps}`,
      target: `under ${POINTER_BYTES} bytes`,
      met: kept < POINTER_BYTES,
    },
    {
      what: "resident memory after them",
      found: `${number(late.resident)} MB; before them ${number(early.resident)} MB; at most ${number(peak)} MB meanwhile`,
    },
  ];
}

export const idle = {
  title: "Idle, with 200 open pull requests in 10 repositories",
  async *measure(say) {
    const site = await openPulls(say);
    const { server } = site;
    say("restarting");
    await letAnHourPass(server);
    const bare = startNode(["-e", "setInterval(() => {}, 1e6)"], { stdio: "ignore" });
    const { percent, requests } = await idleWindow(site, say);
    const memory = residentMb(server.child);
    const charged = requests.filter(({ status }) => status !== 304).length;
    const sizes = `${number(memory)} MB; Node doing nothing ${number(residentMb(bare))} MB`;
    yield* [
      { what: "CPU", found: `${percent.toFixed(2)}% of a core`, target: "under 1%", met: percent < 1 },
      { what: "resident memory", found: sizes, target: `under ${MOST_RESIDENT_MB} MB`, met: memory < MOST_RESIDENT_MB },
      { what: "calls to GitHub a minute", found: `${requests.length}, of which ${charged} count against a quota` },
    ];
    yield* await growth(site, say);
  },
};
