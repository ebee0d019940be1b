/** The server alone, with the test in the job's place. */

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../../src/core/tools/limits.js";
import { PIECE_BYTES } from "../../../src/runner/remote/protocol.js";
import { CardFolder } from "../../../src/runner/workspace/card-folder.js";
import { tempFolder } from "../../support/board.js";
import { HOUR, MINUTE } from "../../support/clock.js";
import { BOARD_TOKEN, openSite, shell, until } from "./site.js";

const refused = (status, detail) => ({ status, detail: expect.stringMatching(detail) });

async function offered(options) {
  const site = await openSite({ profiles: { writer: shell(":") }, files: { a: "one\n" }, ...options });
  site.label();
  return { site, ticket: await site.ticket() };
}

/** `send` runs a script in a clone, and hands in its HEAD with the bundle that it made, or else an honest one. */
async function claimed(options) {
  const { site, ticket } = await offered(options);
  const job = site.caller(ticket);
  const assignment = await job.claim();
  async function send(script, { result = {}, by = job } = {}) {
    const cwd = tempFolder();
    const whole = `git clone -q "$0" .; git config user.name agent; git config user.email agent@example.com
      commit() { git add -A; git commit -qm "\${1:-Work}"; }; B=.git/work.bundle; ${script}
      test -e $B || git bundle create -q $B HEAD --not origin/main; git rev-parse HEAD`;
    const origin = site.repo.site.git.directory(site.repo.id);
    const commit = execFileSync("sh", ["-ec", whole, origin], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
    const upload = await by.put("bundle", readFileSync(join(cwd, ".git/work.bundle")));
    return { upload, commit, answer: await by.handIn({ kind: "finished", result, commit }) };
  }
  return { site, ticket, job, assignment, send };
}

describe("a claim", () => {
  test("is refused to every job but the one that the App started, and costs that one nothing", async () => {
    const { site, ticket } = await offered();
    const other = site.github.createRepository("acme/other");
    const workflow = "acme/widgets/.github/workflows";
    for (const [claims, status, detail] of [
      [{ repository_id: String(other.id) }, 404, /no such run/],
      [{ event_name: "workflow_dispatch" }, 409, /repository_dispatch/],
      [{ ref: "refs/heads/kanbounce/k1" }, 409, /default branch/],
      [{ actor: "maintainer" }, 409, /App did not/],
      [{ actor: "kanbounce" }, 409, /App did not/],
      [{ workflow_ref: `${workflow}/preview.yml@refs/heads/main` }, 409, /its workflow/],
      [{ workflow_ref: `${workflow}/kanbounce-agent.yml@refs/heads/topic` }, 409, /its workflow/],
      [{ run_attempt: "2" }, 409, /re-run/],
      [{ aud: "https://elsewhere.example.com" }, 401, /audience/],
      [{ exp: 1 }, 401, /expired/],
    ]) {
      expect(await site.caller(ticket, site.claims(claims)).claim()).toMatchObject(refused(status, detail));
    }
    for (const guess of ["1", "1-0", "x"]) expect((await site.caller(guess).claim()).status).toBe(404);
    expect(await site.caller(ticket).claim({ protocol: 0 })).toMatchObject(refused(409, /Pin it/));
    expect((await site.caller(ticket).claim()).status).toBe(200);
  });

  test("is won by one of many, cannot be replayed, and opens no other run", async () => {
    const { site, ticket } = await offered();
    const claims = [1, 2, 3, 4].map(() => site.claims());
    const jobs = claims.map((own) => site.caller(ticket, own));
    const tokens = await Promise.all(claims.map((own) => site.issuer.sign({ aud: site.url, ...own })));
    const statuses = (await Promise.all(jobs.map((job, n) => job.claim({ token: tokens[n] })))).map(
      ({ status }) => status,
    );
    expect(statuses.toSorted()).toEqual([200, 409, 409, 409]);
    const won = statuses.indexOf(200);
    expect(await jobs[won].claim({ token: tokens[won] })).toMatchObject(refused(401, /used already/));
    expect(await site.caller(ticket, claims[won]).claim()).toMatchObject(refused(409, /claimed already/));
    const loser = jobs[(won + 1) % 4];
    const calls = [loser.heartbeat(), loser.put("log", "x"), loser.put("bundle", "x"), loser.handIn({})];
    expect((await Promise.all(calls)).map(({ status }) => status)).toEqual([404, 404, 404, 404]);
    site.label();
    expect(await site.caller(await site.ticket(1), claims[won]).claim()).toMatchObject(refused(409, /another run/));
    expect((await jobs[won].heartbeat()).status).toBe(204);
  });

  test("gives the names of variables, and none of the server's values or folders", async () => {
    const writer = shell(":", { env: ["MODEL_KEY"], command: ["./agent"], skills_dirs: ["skills"] });
    const { site, assignment } = await claimed({ profiles: { writer }, serverEnv: { MODEL_KEY: "server-value" } });
    expect(assignment.profile).toMatchObject({ env: ["MODEL_KEY"], command: ["./agent"] });
    for (const text of ["server-value", site.home, "ghs_"]) expect(JSON.stringify(assignment)).not.toContain(text);
  });
});

test("a job's prompt says that a submodule's files must not be edited", async () => {
  const { assignment } = await claimed({ files: { ".gitmodules": '[submodule "lib"]\npath = lib\nurl = ../lib\n' } });
  expect(assignment.prompt).toContain("their files must stay as they are: `lib`");
});

describe("a lease", () => {
  test("ends if no job starts, and the third time the card says what to check", async () => {
    const { site, ticket } = await offered();
    for (const attempt of [0, 1, 2]) {
      await site.ticket(attempt);
      await until(() => {
        site.clock.skip(MINUTE);
        expect(site.card().runs[attempt].state).toBe("timed_out");
      });
    }
    expect((await site.reaches("blocked")).hold.detail).toMatch(/No Actions job.*kanbounce-agent.yml.*KANBOUNCE_URL/);
    expect(await site.caller(ticket).claim()).toMatchObject(refused(409, /is over/));
  });

  test("does not run while GitHub cannot take the dispatch", async () => {
    const site = await openSite({ profiles: { writer: shell(":") } });
    site.github.fault = ({ path }) => (path.endsWith("/dispatches") ? { status: 503 } : undefined);
    site.label();
    await until(() => expect(site.github.requests.some(({ status }) => status === 503)).toBe(true));
    site.github.fault = undefined;
    site.clock.skip(3 * HOUR);
    expect((await site.caller(await site.ticket()).claim()).runId).toBe(1);
  });

  test("is renewed by heartbeats, but not for ever", async () => {
    const { site, job } = await claimed({ profiles: { writer: shell(":", { timeout: "11m" }) } });
    const answers = [];
    for (let beat = 0; beat < 32; beat++) {
      site.clock.skip(2 * MINUTE);
      answers.push((await job.heartbeat()).status);
    }
    expect(answers).toEqual([...Array(31).fill(204), 409]);
    expect((await site.ended()).error).toContain("far past its time-out");
  });

  test("lasts as long as the profile said, though a reload has removed it", async () => {
    const { site, ticket } = await offered({ profiles: { writer: shell(":", { timeout: "11m" }) } });
    site.configure({ profiles: { other: shell(":") }, defaults: {} });
    site.server.reload();
    const job = site.caller(ticket);
    expect((await job.claim()).runId).toBe(1);
    const answers = [];
    for (let beat = 0; beat < 32; beat++) {
      site.clock.skip(2 * MINUTE);
      answers.push((await job.heartbeat()).status);
    }
    expect(answers).toEqual([...Array(31).fill(204), 409]);
  });

  test("that has ended lets no upload in", async () => {
    const { site, job, send } = await claimed();
    site.clock.skip(3 * MINUTE);
    const { upload, answer } = await send("touch b; commit");
    expect([upload, answer, await job.put("log", "late")]).toMatchObject(Array(3).fill(refused(409, /is over/)));
    await site.ticket(1);
    expect(site.repo.branchHead(site.card().branch)).toBeUndefined();
  });

  test("waits through a restart for a job that has not started", async () => {
    const { site, ticket } = await offered();
    await site.stop();
    site.clock.skip(HOUR);
    await site.start();
    expect((await site.caller(ticket).claim()).runId).toBe(1);
  });
});

describe("a job's work", () => {
  const BAD_TREE = `tree=$(printf '100644 blob %s\\t.git\\n' $(git rev-parse HEAD:a) | git mktree)
    git update-ref HEAD $(git commit-tree -p HEAD -m Work $tree)`;
  const MANY = `{ for n in $(seq 1001); do printf 'commit refs/heads/main\\ncommitter a <a@example.com> 1 +0000\\ndata 0\\n'
    test $n != 1 || echo 'from origin/main'; done; } | git fast-import --quiet`;

  test.each([
    ["is no bundle", "touch b; commit; echo nonsense > $B", /does not look like/],
    [
      "is cut short",
      "seq 9999 > b; commit; git bundle create -q $B.0 HEAD; head -c 900 $B.0 > $B",
      /unbundle|bundle failed/,
    ],
    ["has two refs", "touch b; commit; git bundle create -q $B HEAD main", /one ref/],
    ["is not the commit named", "touch b; commit; git bundle create -q $B HEAD; touch c; commit", /one ref/],
    ["has another history", "git checkout -q --orphan new; touch b; commit", /does not descend/],
    ["has a .git in its tree", BAD_TREE, /hasDotgit/],
    ["has too many commits", MANY, /limit of 1000 commits/],
  ])("is refused if it %s", async (_, script, error) => {
    const { site, send } = await claimed();
    const { answer, commit } = await send(script);
    expect(answer).toEqual({ status: 200, finished: false });
    expect(await site.ended()).toMatchObject({ state: "failed", error: expect.stringMatching(error) });
    expect(site.repo.branchHead(site.card().branch)).toBeUndefined();
    const mirror = join(site.home, "mirrors", `github-${site.repo.id}.git`);
    expect(() => execFileSync("git", ["-C", mirror, "cat-file", "-e", commit], { stdio: "pipe" })).toThrow();
  });

  test("is sanitized and redacted by the server, and can be handed in twice at once", async () => {
    const { site, job, send } = await claimed();
    const { commit } = await send("touch b; commit 'Closes #1'", { result: { summary: BOARD_TOKEN } });
    const again = () => job.handIn({ kind: "finished", result: { summary: "Changed." }, commit });
    expect(await Promise.all([again(), again()])).toEqual(Array(2).fill({ status: 200, finished: true }));
    const { branch, pull_request, runs } = await site.reaches("acceptance");
    expect([await site.git("log", "--format=%s", `main..${branch}`), runs.length]).toEqual(["Closes issue #1", 1]);
    expect(site.repo.pull(pull_request.number).body).toMatch(/^\[redacted]/);
  });

  test("does not bring the server's secret to GitHub, even in an earlier commit", async () => {
    const { site, send } = await claimed();
    await send(`echo ${BOARD_TOKEN} > b; commit; echo mended > b; commit`);
    const { branch, runs } = await site.reaches("acceptance");
    expect(await site.git("log", "-p", branch)).not.toContain(BOARD_TOKEN);
    expect([site.file("b"), runs[0].notes]).toEqual(["mended\n", [expect.stringContaining("a real secret, in b")]]);
  });

  test("is taken at the next try if the server's disk was full", async () => {
    const { site, job, send } = await claimed();
    const full = vi.spyOn(CardFolder.prototype, "noteWork").mockImplementationOnce(() => {
      throw new Error("ENOSPC: no space left on device, write");
    });
    onTestFinished(() => full.mockRestore());
    const { answer, commit } = await send("echo b > b; commit");
    expect(answer.status).toBe(503);
    expect(await job.handIn({ kind: "finished", result: {}, commit })).toEqual({ status: 200, finished: true });
    await site.reaches("acceptance");
    expect(site.file("b")).toBe("b\n");
  });

  test("is checked for conflict markers by the server", async () => {
    const { site, send } = await claimed();
    await send("echo ours > a; commit");
    const { branch } = await site.reaches("acceptance");
    site.repo.push("maintainer", "main", { a: "theirs\n" });
    await site.hearsOfConflict();
    const by = site.caller(await site.ticket(1));
    await by.claim();
    await send(`git checkout -q ${branch}; git merge origin/main >&2 || commit`, { by });
    expect((await site.ended(1)).error).toContain("conflict markers in a");
  });

  test.each([
    [{ kind: "interrupted", error: "Again." }, /report is not valid/],
    [{ kind: "failed", error: "", usage: { inputTokens: 1, outputTokens: 1, costUsd: -5 } }, /costUsd/],
    [{ kind: "finished", result: {}, commit: "--all" }, /commit/],
    [{ kind: "finished", result: {}, commit: "1".repeat(40) }, /does not have the commit/],
  ])("fails its run with the report %j", async (body, error) => {
    const { site, job } = await claimed();
    await job.handIn(body);
    expect(await site.ended()).toMatchObject({ state: "failed", error: expect.stringMatching(error) });
  });

  test("has limits of size, and a log's start has no gaps", async () => {
    const { site, job } = await claimed();
    expect(await job.put("bundle", "x", LIMITS.bundleBytes)).toMatchObject(refused(400, /limit of 100 MB/));
    expect((await job.put("log", "gap", 5)).next).toBe(0);
    for (let next = 0; next < 34 * PIECE_BYTES; ) ({ next } = await job.put("log", Buffer.alloc(PIECE_BYTES), next));
    expect((await job.put("log", "after a gap in its end", 99 * PIECE_BYTES)).next).toBe(99 * PIECE_BYTES + 22);
    const end = readdirSync(join(site.home, "logs/1.log.end")).map((part) => `1.log.end/${part}`);
    const sizes = ["1.log", ...end].map((name) => statSync(join(site.home, "logs", name)).size);
    expect(sizes[0]).toBe(LIMITS.logEndBytes);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(2 * LIMITS.logEndBytes);
    expect(await job.put("bundle", Buffer.alloc(PIECE_BYTES + 1))).toMatchObject(refused(413, /limit of 1 MB/));
  });

  test("has the board's secrets masked in its log, also in a piece that it sends twice", async () => {
    const { site, job } = await claimed();
    const line = `token ${BOARD_TOKEN}\n`;
    for (const piece of [line, `${line}next\n`]) expect((await job.put("log", piece, 0)).next).toBe(piece.length);
    expect(site.log(1)).toMatch(/^token \[redacted]\*+\nnext\n$/);
  });

  test("is paid for even if its card was blocked meanwhile", async () => {
    const { site, job } = await claimed();
    site.server.board.blockTask(1, { reason: "Not now." });
    const usage = { inputTokens: 1, outputTokens: 2, costUsd: 3 };
    expect(await job.handIn({ kind: "failed", error: "Stopped.", usage })).toMatchObject(refused(409, /cancelled/));
    expect(site.card().runs).toMatchObject([{ state: "cancelled", cost_usd: 3 }]);
  });
});

describe("before a dispatch", () => {
  test("each runner has its own slots and its own queue", async () => {
    const profiles = { writer: shell(":"), near: shell("sleep 100", { runner: "local" }) };
    const { site } = await offered({ profiles, config: { concurrency: 1, actions_concurrency: 2 } });
    const { board } = site.server;
    for (const author of ["near", "near", "writer", "writer"])
      board.createTask({ title: "More", repo: "acme/widgets", author });
    const lanes = () => site.server.board.listCards().cards.map(({ lane }) => lane);
    await until(() => expect(lanes()).toEqual(["running", "running", "ready", "running", "ready"]));
    board.archiveTask(1);
    await until(() => expect(lanes()).toEqual(["archived", "running", "ready", "running", "running"]));
  });

  test("a card needs GitHub and the board an address, but this machine needs no program or key", async () => {
    const profiles = { writer: { runner: "actions", agent: "claude", command: ["no-such-program"] } };
    const { site } = await offered({ profiles });
    expect(() => site.server.board.createTask({ title: "Notes", workspace: "scratch" })).toThrow(/not on GitHub/);
    const unlisted = await openSite({ profiles, settings: { KANBOUNCE_URL: "" } });
    unlisted.label();
    await until(() => expect(unlisted.repo.comments[0].body).toContain("KANBOUNCE_URL"));
  });

  test.each([
    ["is missing", () => {}, /has no skill/],
    ["is too large", (file) => writeFileSync(file, Buffer.alloc(LIMITS.skillBytes + 1)), /past the limit/],
    ["links to itself", (file) => [writeFileSync(file, ""), symlinkSync(".", `${file}.loop`)], /ELOOP/],
  ])("a skill that %s starts no job", async (_, make, cause) => {
    const folder = tempFolder();
    mkdirSync(join(folder, "tidy"));
    make(join(folder, "tidy/SKILL.md"));
    const site = await openSite({
      profiles: { writer: shell(":", { skills_dirs: [folder] }) },
      defaults: { skills: ["tidy"] },
    });
    site.label();
    await until(() => expect(site.repo.comments.map(({ body }) => body).join()).toMatch(cause));
    expect(site.tickets()).toEqual([]);
  });
});
