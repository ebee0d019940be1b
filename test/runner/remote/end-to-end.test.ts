import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { startCli } from "../../cli/world.js";
import { tempFolder } from "../../support/board.js";
import { HOUR, MINUTE } from "../../support/clock.js";
import { sleeper } from "../world.js";
import { BOARD_TOKEN, openSite, shell, until } from "./site.js";

const FINDING = '{"verdict":"request_changes","findings":[{"path":"b","line":1,"body":"Once more."}]}';
const CRITIC = `if test $(wc -l < b) = 1; then echo '${FINDING}'; else echo '{"verdict":"approve"}'; fi > "$KANBOUNCE_RESULT"`;

/** An agent that prints, and waits for `go()`. */
function waiting(rest = "echo after; touch b") {
  const file = join(tempFolder(), "go");
  return {
    script: `echo before; until test -e "${file}"; do sleep 0.05; done; ${rest}`,
    go: () => writeFileSync(file, ""),
  };
}

const started = (site, run = 1) => until(() => expect(site.log(run)).toContain("before"));

test(
  "jobs take a card through its pull request, a bounce and a route",
  { tags: "main" },
  async () => {
    const profiles = { writer: shell("grep -c '^### Item' >> b || :"), critic: shell(CRITIC) };
    const site = await openSite({ profiles, defaults: { reviewer: "critic" }, autoStart: true });
    site.label("Private words");
    const { pull_request } = await site.reaches("acceptance");
    site.repo.comment("maintainer", pull_request.number, "Add one more.");
    await until(() => expect(site.card().runs).toHaveLength(6));
    const { runs } = await site.reaches("acceptance");

    expect(runs.map(({ intent, state }) => `${intent} ${state}`)).toEqual(
      ["fresh", "review", "rework", "review", "rework", "review"].map((intent) => `${intent} succeeded`),
    );
    expect(site.file("b")).toBe("0\n1\n1\n");
    expect(site.repo.dispatches).toEqual(
      runs.map(({ id }) => ({
        eventType: "kanbounce-run",
        payload: { run: expect.stringMatching(`^${id}-[0-9a-f]{32}$`) },
      })),
    );
    for (const { exitCode, all } of await Promise.all(site.jobs)) {
      expect([exitCode, all]).toEqual([0, expect.stringMatching(/^Claimed run .*\nThe board has taken the work.$/)]);
    }
    await until(() => expect(readdirSync(join(site.home, "remote"))).toEqual([]));
  },
  120_000,
);

test("a job answers a question from the pull request's commit, and its edits are dropped", async () => {
  const writer = shell(`echo "{\\"summary\\":\\"It says $(cat b).\\"}" > "$KANBOUNCE_RESULT"; echo spoilt > b`);
  const site = await openSite({ profiles: { writer }, autoStart: true });
  const commit = site.repo.push("teammate", "theirs", { b: "seven\n" });
  const { number } = site.repo.openPull("teammate", { head: "theirs", title: "Add b" });
  site.repo.comment("maintainer", number, "/kanban ask What does b say?");
  await until(() => expect(site.repo.comments.at(-1).body).toContain("It says seven."));
  expect([site.repo.branchHead("theirs"), site.repo.comments.length, site.card().lane]).toEqual([commit, 2, "done"]);
});

test("a job's proof and pictures reach the card, and the proof's words stay text on GitHub", async () => {
  const proof = { command: "sh b.test.sh # @acme/all fixes #1 </details>", tests: ["b.test.sh"] };
  const writer =
    shell(`touch b; echo 'test -e b || { echo "\`\`\` @acme/all"; exit 1; }' | tr -d '\\n' | sed 's/"/\\x27/g' > b.test.sh
    echo '${JSON.stringify({ proof })}' > "$KANBOUNCE_RESULT"
    { printf 'GIF89a'; head -c 3000000 /dev/zero; } > "$KANBOUNCE_ARTIFACTS/after.gif"`);
  const site = await openSite({ profiles: { writer }, autoStart: true });
  site.label("Add b");
  const card = await site.reaches("acceptance");
  expect(card.proof).toEqual({ ...proof, output: "The command exited with code 1.\n\n``` @acme/all" });
  expect(card.pictures).toEqual([{ run: 1, number: 1, name: "after.gif", commit: card.head }]);

  const headers = { authorization: `Bearer ${BOARD_TOKEN}` };
  const read = (number) => fetch(`${site.server.url}/api/v1/cards/1/picture?run=1&number=${number}`, { headers });
  const picture = await read(1);
  expect(Object.fromEntries(picture.headers)).toMatchObject({
    "content-type": "image/gif",
    "content-security-policy": "default-src 'none'; sandbox",
    "x-content-type-options": "nosniff",
  });
  expect([(await picture.arrayBuffer()).byteLength, (await read(2)).status]).toEqual([3_000_006, 404]);

  const status = () => site.repo.comments.find(({ body }) => body.includes("Merge it")).body;
  await until(() => expect(status()).toMatch(/fails without it.*K1.* has 1 picture of this commit/s));
  const shown = new MarkdownIt({ html: true }).render(status()).replace(/<code.*?<\/code>/gs, "");
  expect([shown.includes("acme/all"), shown.match(/<\/details>/g).length]).toEqual([false, 1]);
}, 120_000);

test("50 jobs that are live at once all finish, and none is doubled", async () => {
  const count = 50;
  const config = { actions_concurrency: count, concurrency: 1, limits: { open_prs_per_repo: null } };
  const tally = join(tempFolder(), "tally");
  const writer = shell(`sed -n 's/^You are the author of card \\(K[0-9]*\\).*/\\1/p' | tee -a "${tally}" > b`);
  const site = await openSite({ profiles: { writer }, config, autoStart: true });
  // No result gets through until every agent has run.
  let letThrough = () => {};
  const everyone = new Promise((resolve) => {
    letThrough = resolve;
  });
  site.intercept = (call, answer) => (call === "result" ? everyone.then(answer) : answer());
  for (let n = 0; n < count; n++) site.label(`Widget ${n}`);
  const agents = () => readFileSync(tally, "utf8").trim().split("\n");
  await until(() => expect(agents()).toHaveLength(count), 400_000);
  expect(site.server.board.listCards({ lane: "running" }).cards).toHaveLength(count);
  letThrough();

  await until(() => expect(site.server.board.listCards({ lane: "acceptance" }).cards).toHaveLength(count), 150_000);
  expect((await Promise.all(site.jobs)).map(({ exitCode }) => exitCode)).toEqual(Array(count).fill(0));
  expect([agents().length, new Set(agents()).size]).toEqual([count, count]);
  const cards = agents().map((name) => site.card(Number(name.slice(1))));
  expect(new Set(cards.map(({ pull_request }) => pull_request.number)).size).toBe(count);
  for (const { id, branch, runs } of cards)
    expect([runs.length, site.repo.readFile("b", branch)]).toEqual([1, `K${id}\n`]);
}, 600_000);

test("a run outlives hours without a server, and `log -f` reads all of it", async () => {
  const { script, go } = waiting();
  const site = await openSite({ profiles: { writer: shell(script) }, autoStart: true });
  site.label();
  await started(site);
  await site.stop();
  let unanswered = 0;
  site.intercept = (_, answer) => {
    unanswered += 1;
    return answer();
  };
  go();
  await until(() => expect(unanswered).toBeGreaterThan(1));
  site.clock.skip(5 * HOUR);
  await site.start();
  const env = { KANBOUNCE_URL: site.server.url, KANBOUNCE_TOKEN: BOARD_TOKEN };
  const { ended } = startCli(["log", "-f", "1"], { env, folder: site.outside });
  expect((await site.reaches("acceptance")).runs).toMatchObject([{ state: "succeeded" }]);
  expect((await ended).out).toContain("before\nafter\n");
  expect(site.jobs).toHaveLength(1);
});

test("a job repeats each call whose answer is lost, and nothing happens twice", async () => {
  const writer = shell("echo said; head -c 2500000 /dev/urandom > b");
  const site = await openSite({ profiles: { writer }, autoStart: true });
  const lost = new Set();
  site.intercept = async (call, answer) => {
    const response = await answer();
    if (lost.has(call)) return response;
    lost.add(call);
    throw new Error("The answer was lost.");
  };
  site.label();
  const { runs, branch } = await site.reaches("acceptance");
  expect(await site.jobs[0]).toMatchObject({ exitCode: 0, all: expect.stringContaining("has taken the work") });
  expect([[...lost].sort(), runs.length, site.log()]).toEqual([["bundle", "claim", "log", "result"], 1, "said\n"]);
  expect(await site.git("cat-file", "-s", `${branch}:b`)).toBe("2500000");
});

test("a job that was cut off loses its run to a new one, and its late work is refused", async () => {
  const { script, go } = waiting("echo $WHO > b");
  const site = await openSite({ profiles: { writer: shell(script, { env: ["WHO"] }) } });
  site.label();
  const first = site.job(await site.ticket(), { WHO: "first" });
  await started(site);
  first.kill("SIGSTOP");
  site.clock.skip(4 * MINUTE);
  const lapsed = await site.ended().finally(() => first.kill("SIGCONT"));
  expect(lapsed).toMatchObject({ state: "timed_out", error: expect.stringMatching(/silent.*\/actions\/runs\/\d+$/) });
  go();
  expect((await first).all).toContain("Stopped. The board refused: The run is over: it is timed out.");
  expect(site.repo.branchHead(site.card().branch)).toBeUndefined();
  site.job(await site.ticket(1), { WHO: "second" });
  await site.reaches("acceptance");
  expect(site.file("b")).toBe("second\n");
});

test("a cancelled job ends its agent and gives the run back", async () => {
  const { command, count } = sleeper();
  const site = await openSite({ profiles: { writer: shell(command) } });
  site.label();
  const job = site.job(await site.ticket());
  await until(() => expect(count()).toBe(1));
  job.kill("SIGINT");
  expect([(await job).exitCode, count(), readdirSync(job.temp)]).toEqual([1, 0, []]);
  expect(await site.ended()).toMatchObject({ state: "failed", error: expect.stringContaining("was cancelled") });
  await site.ticket(1);
});

test("a merge stops a silent agent at the next heartbeat", async () => {
  const { command, count } = sleeper();
  const site = await openSite({ profiles: { writer: shell(`test ! -e b || ${command}; touch b`) }, autoStart: true });
  site.label();
  const { number } = (await site.reaches("acceptance")).pull_request;
  site.repo.comment("maintainer", number, "One more thing.");
  await until(() => expect(count()).toBe(1));
  site.repo.merge("maintainer", number);
  expect(await site.jobs[1]).toMatchObject({ exitCode: 0, all: expect.stringContaining("it is cancelled") });
  expect([count(), site.card().lane]).toEqual([0, "done"]);
});

test("a second job for a dispatch that was sent twice runs no agent", async () => {
  const { script, go } = waiting();
  const site = await openSite({ profiles: { writer: shell(script) } });
  site.label();
  site.job(await site.ticket());
  await started(site);
  const second = site.job(await site.ticket());
  expect(await second).toMatchObject({ exitCode: 1, all: expect.stringContaining("claimed already") });
  expect(readdirSync(second.temp)).toEqual([]);
  go();
  expect((await site.reaches("acceptance")).runs).toHaveLength(1);
});

test("a job says what its workflow lacks, and the server's key never stands in for the job's", async () => {
  const marker = join(tempFolder(), "ran");
  const writer = shell(`touch "${marker}"`, { agent: "claude" });
  const site = await openSite({ profiles: { writer }, serverEnv: { ANTHROPIC_API_KEY: "the-key-of-the-server" } });
  site.label();
  const ticket = await site.ticket();
  expect((await site.job(ticket, { ACTIONS_ID_TOKEN_REQUEST_URL: "" })).all).toContain("id-token: write");
  expect((await site.job(ticket, { KANBOUNCE_URL: "" })).all).toContain("as `url`");
  expect((await site.job(ticket)).exitCode).toBe(1);
  expect([(await site.ended()).error, existsSync(marker)]).toEqual([
    expect.stringMatching(/secret ANTHROPIC_API_KEY/),
    false,
  ]);
});

test("a job runs an ACP agent, and the board has its transcript", async () => {
  const command = [process.execPath, fileURLToPath(new URL("../acp-agent.mjs", import.meta.url)), "{}"];
  const site = await openSite({ profiles: { writer: shell("", { agent: "acp", command }) }, autoStart: true });
  site.label();
  const { runs } = await site.reaches("acceptance");
  expect(runs).toMatchObject([{ state: "succeeded", summary: "Wrote it.", cost_usd: 0.25 }]);
  const env = { KANBOUNCE_URL: site.server.url, KANBOUNCE_TOKEN: BOARD_TOKEN };
  expect((await startCli(["log", "1"], { env, folder: site.home }).ended).out).toMatch(
    /Edit b\n.*\+written\n\nWrote it/s,
  );
  expect((await site.jobs[0]).all).not.toContain("planted");
}, 120_000);

test("a job's claude is told its budget, and a stop there keeps the work and holds the card", async () => {
  const stop = { type: "result", subtype: "error_max_budget_usd", usage: { input_tokens: 1_000_000 } };
  const script = `echo '${JSON.stringify(stop)}'; case "$*" in *"--max-budget-usd 5") touch b; esac; exit 1`;
  const site = await openSite({
    profiles: { writer: shell(script, { agent: "claude", model: "claude-haiku-4-5" }) },
    config: { limits: { usd_per_card: 5 } },
    jobEnv: { ANTHROPIC_API_KEY: "a-made-up-key" },
    autoStart: true,
  });
  site.label();
  await until(() => expect(site.card().hold?.reason).toBe("card_budget"));
  const runs = [{ state: "over_budget", has_change: true, cost_usd: expect.closeTo(1), cost_estimated: true }];
  expect(site.card()).toMatchObject({ failures: 0, has_unpushed_work: true, runs });
}, 120_000);
