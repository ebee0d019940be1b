import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { confinementProblem } from "../../dist/runner/sandbox/confine.js";
import { atRealSize, send, webhook } from "../load.mjs";
import { cpuMs, ENV, endAll, newFolder, now } from "../processes.mjs";
import { against, ms } from "../report.mjs";
import { AGENT, PULL, REPO, serverWithPull } from "../site.mjs";

const ROUNDS = 15;
/** Long enough for the server to have asked again whether the pull request merges. */
const FOLLOW_UP_MS = 2000;
const CASES = [
  { what: "10 files", files: 10, most: 2 },
  { what: "20,000 files", files: 20_000, most: 2 },
  { what: "10 files, confined", files: 10, sandbox: "auto" },
];

const run = promisify(execFile);

/** Returns when the webhook left. Looking at the server before its agent has started would slow it. */
async function playRound({ github, server }, body) {
  const request = webhook(github, atRealSize(await github.ask("comment", REPO, PULL, body)));
  const sentAt = now();
  await send(server.url, [request], 1);
  await sleep(300);
  await server.rest();
  return sentAt;
}

/** The least that any tool must do: a fetch that finds nothing new, then the agent, with no sandbox. */
async function floorOf({ github, origin }) {
  const options = { cwd: newFolder(), env: ENV };
  const basic = btoa(`x-access-token:${await github.ask("token", "acme")}`);
  const header = ["-c", `http.extraHeader=Authorization: Basic ${basic}`, "-c", "maintenance.auto=false"];
  const fetch = () => run("git", [...header, "fetch", "-q", origin, "+refs/heads/*:refs/heads/*"], options);
  await run("git", ["init", "-q", "--bare"], options);
  return async () => {
    await fetch();
    const began = now();
    await fetch();
    return Number((await run(AGENT[0], AGENT.slice(1), options)).stdout) - began;
  };
}

export const start = {
  title: "From a comment's webhook to the first line of a Node agent",
  async *measure(say) {
    for (const { what, most, ...options } of CASES) {
      const problem = options.sandbox && confinementProblem(ENV.PATH);
      if (problem) {
        yield { what, found: `not measured: ${problem.detail}` };
        continue;
      }
      say(`${what}: first run`);
      const site = await serverWithPull(options);
      const floor = await floorOf(site);
      const [own, floors] = [[], []];
      for (let round = 1; round <= ROUNDS; round++) {
        if (round % 3 === 1) say(`${what}: round ${round} of ${ROUNDS}`);
        floors.push(await floor());
        const sentAt = await playRound(site, `Please add widget ${round}.`);
        own.push(Number(readFileSync(join(site.server.home, "logs", `${round + 1}.log`), "utf8")) - sentAt);
      }
      yield against(what, own, "fetch and agent alone", floors, most);
      await endAll();
    }
  },
};

function kindOf({ method, path, status }) {
  const general = path.replace(`/repos/${REPO}`, "").replace(/\/(\d+|[0-9a-f]{40})(?=\/|$)/g, "/N");
  return `${method} ${general}${status === 304 ? " (304)" : ""}`;
}

export const calls = {
  title: "Calls to GitHub for one round: a comment, the author's push, a review that approves",
  async measure(say) {
    const site = await serverWithPull({ reviewer: "critic" });
    const { github, server } = site;
    let cpu;
    for (const body of ["Please rename it.", "Please add a test."]) {
      say("a round");
      await github.ask("takeRequests");
      const before = cpuMs(server.child);
      await playRound(site, body);
      await server.rest(FOLLOW_UP_MS);
      cpu = cpuMs(server.child) - before;
    }
    const requests = (await github.ask("takeRequests")).filter(({ path }) => !path.includes(".git/"));
    const kinds = requests.map(kindOf).sort();
    const count = (fits) => requests.filter(fits).length;
    const charged = count(({ status }) => status !== 304);
    const posts = count(({ method }) => method === "POST");
    return [
      ...[...new Set(kinds)].map((what) => ({ what, found: String(kinds.filter((kind) => kind === what).length) })),
      {
        what: "in all",
        found: `${requests.length}, of which ${charged} count against the quota and ${posts} are POSTs`,
      },
      { what: "the server's own CPU", found: ms(cpu) },
    ];
  },
};
