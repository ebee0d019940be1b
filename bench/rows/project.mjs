import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ENV, megabytesIn, newFolder, now, run, startPeer, until } from "../processes.mjs";
import { against, median, ms, number, timed } from "../report.mjs";
import { AGENT, cloneWith, PULL, REPO, Server, startGitHub } from "../site.mjs";

const PACKAGES = 500;
const CARDS = 8;
const FAILING_CARDS = 10;
const MOST = 1.25;
const ROUNDS = 5;
const LONGEST_SHARE_MS = 2000;
const SETUP = "npm ci --no-audit --no-fund --no-update-notifier";
const ON_BASE = "This is the base.";
/** It fails on the work of a card once the base asks for that. */
const CHECK = `const fs = require("fs");
require("part-0");
if (!process.env.KANBOUNCE_BASE) console.log(${JSON.stringify(ON_BASE)});
process.exit(fs.existsSync("no-widgets") && fs.existsSync("widget.txt") ? 1 : 0);`;

const logOf = (server, runId) => readFileSync(join(server.home, "logs", `${runId}.log`), "utf8");

async function restIn(server, card, lane) {
  // Looking at the server often would slow it.
  await until(
    `K${card} to be in ${lane}`,
    () => server.read(`SELECT lane FROM cards WHERE id = ${card}`) === lane,
    500,
  );
  await server.rest();
  await until("the runs to be tidied", () => readdirSync(join(server.home, "runs")).length === 0);
}

async function playCard(github, server, card, lane) {
  const labelledAt = now();
  await github.ask("labelIssue", REPO);
  await restIn(server, card, lane);
  const log = logOf(server, server.read(`SELECT min(id) FROM runs WHERE card_id = ${card}`));
  const disk = await megabytesIn(join(server.home, "cards", String(card)));
  return { start: Number(/^\d+\.\d+$/m.exec(log)[0]) - labelledAt, disk, log };
}

async function playByHand({ folder, git }, name, env) {
  const start = await timed(async () => {
    await git("clone", "worktree", "add", "-q", "-b", name, `../${name}`, "main");
    await run("sh", ["-c", SETUP], { cwd: join(folder, name), env });
  });
  return { start, disk: await megabytesIn(join(folder, name)) };
}

/** `wrap` may put something around each program, which it gets by name and as a command. */
async function openProject(say, { wrap = (_, command) => command, ...settings } = {}) {
  say("making the packages");
  const registry = await startPeer("registry.mjs");
  const { url, manifest, lock } = await registry("publish", newFolder(), PACKAGES);
  const github = await startGitHub();
  const origin = await github.ask("createRepository", REPO, 10);
  const files = { "package.json": JSON.stringify(manifest), "package-lock.json": JSON.stringify(lock) };
  await github.ask("push", REPO, { ...files, "check.js": CHECK, ".gitignore": "node_modules\n" });
  const profiles = { writer: { command: wrap("agent", AGENT) }, critic: { command: AGENT } };
  const commands = { setup: wrap("setup", SETUP.split(" ")), verify: wrap("verify", ["node", "check.js"]) };
  const defaults = { author: "writer", reviewer: "critic", max_review_rounds: 0, ...commands, ...settings };
  const variables = { npm_config_registry: url };
  const server = await new Server({ github, variables, profiles, defaults, reconcile_every: "1h" }).start();
  return { registry, github, origin, variables, server };
}

export const project = {
  title: `A project with ${PACKAGES} npm packages, a reviewer and verify, confined`,
  async measure(say) {
    const { registry, github, origin, variables, server } = await openProject(say);
    const clone = await cloneWith(origin, await github.ask("token", "acme"));
    const env = { ...ENV, ...variables, HOME: newFolder() };

    say("the first card");
    await playByHand(clone, "task-1", env);
    await registry("takeDownloads");
    await playCard(github, server, 1, "acceptance");
    const cold = await registry("takeDownloads");
    const [cards, tasks] = [[], []];
    for (let card = 2; card <= CARDS; card++) {
      say(`card ${card} of ${CARDS}`);
      cards.push(await playCard(github, server, card, "acceptance"));
      tasks.push(await playByHand(clone, `task-${card}`, env));
    }

    await github.ask("push", REPO, { "no-widgets": "" });
    let onBase = 0;
    for (let card = 1; card <= FAILING_CARDS; card++) {
      say(`failing card ${card} of ${FAILING_CARDS}`);
      onBase += (await playCard(github, server, CARDS + card, "triage")).log.split(ON_BASE).length - 1;
    }
    const warm = await registry("takeDownloads");
    const starts = (turns) => turns.map(({ start }) => start);
    const [disk, installed] = [Math.max(...cards.map((card) => card.disk)), tasks[0].disk];
    return [
      { what: "packages downloaded", found: `${warm}; the first card ${cold}`, target: "none", met: warm === 0 },
      against("label to a running agent", starts(cards), "git worktree add and setup", starts(tasks), MOST),
      {
        what: "disk for a card in acceptance",
        found: `${number(disk)} MB; an installed checkout ${number(installed)} MB; ${(disk / installed).toFixed(2)} times`,
        target: `at most ${MOST}`,
        met: disk <= MOST * installed,
      },
      { what: `runs of verify on the base, for ${FAILING_CARDS} cards`, found: onBase, target: "1", met: onBase === 1 },
    ];
  },
};

/** The clock is read inside the sandbox, so making that counts as the board's, and so do this shell and its `date`. */
const STOPWATCH = 'began=$(date +%s%N); "$@" || exit; echo "$0 ran from $began to $(date +%s%N)"';
const withStopwatch = (name, command) => ["sh", "-c", STOPWATCH, name, ...command];
const PROGRAMS = ["setup", "agent", "setup", "verify"];
/** The stretches before, between and after those. */
const STRETCHES = [
  "from the comment to setup",
  "from setup to the agent",
  "from the agent to the check's setup",
  "from that setup to verify",
  "from verify to the answer",
];

/** Returns the times in ms between one thing and the next: the board's and a program's, in turns. */
async function playRound({ github, server }, body) {
  const { saidAt, answeredAt, text } = await github.ask("commentAndWait", REPO, PULL, body);
  if (!text.includes("Fixed in")) throw new Error(`The comment was answered with: ${text}`);
  await restIn(server, 1, "acceptance");
  const log = logOf(server, server.read("SELECT max(id) FROM runs WHERE role = 'author'"));
  const spans = [...log.matchAll(/^(\w+) ran from (\d+) to (\d+)$/gm)];
  if (spans.map(([, name]) => name).join() !== PROGRAMS.join()) throw new Error(`The round ran otherwise:\n${log}`);
  const times = [saidAt, ...spans.flatMap(([, , from, to]) => [from / 1e6, to / 1e6]), answeredAt];
  return times.slice(1).map((time, n) => time - times[n]);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

export const round = {
  title: `From a comment to its answer, with ${PACKAGES} npm packages, setup and verify, confined, and settle: 0ms`,
  async measure(say) {
    const site = await openProject(say, { wrap: withStopwatch, settle: "0ms" });
    say("the first card");
    await playCard(site.github, site.server, 1, "acceptance");
    const rounds = [];
    for (let n = 1; n <= ROUNDS; n++) {
      say(`round ${n} of ${ROUNDS}`);
      rounds.push(await playRound(site, `Please add widget ${n}.`));
    }
    const shares = rounds.map((times) => sum(times.filter((_, n) => n % 2 === 0)));
    const part = (n) => ms(median(rounds.map((times) => times[n])));
    return [
      {
        what: "the board's own share",
        found: `${ms(median(shares))}; at most ${ms(Math.max(...shares))}`,
        target: `under ${ms(LONGEST_SHARE_MS)}`,
        met: median(shares) < LONGEST_SHARE_MS,
      },
      ...STRETCHES.map((stretch, n) => ({ what: `  ${stretch}`, found: part(2 * n) })),
      { what: "the programs", found: PROGRAMS.map((name, n) => `${name} ${part(2 * n + 1)}`).join("; ") },
      { what: "the whole round", found: ms(median(rounds.map(sum))) },
    ];
  },
};
