// This runs the built code, since the scripted agent is a program of its own.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeEvent } from "../../src/core/views/narrate.js";
import { browserOf } from "../server/browser.js";
import { tempFolder } from "../support/board.js";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const DAY = 86_400_000;

const eventually = (check) => vi.waitFor(check, { timeout: 200_000, interval: 200 });

test("a kept demo has cards across the lanes, and a visitor's comment bounces one", { timeout: 300_000 }, async () => {
  const temp = tempFolder();
  const env = { PATH: process.env.PATH, HOME: temp, TMPDIR: temp };
  const demo = execa(process.execPath, [CLI, "demo", "--keep"], { cwd: temp, env, extendEnv: false, reject: false });
  onTestFinished(async () => void (await Promise.all([demo.kill("SIGINT"), demo])));
  let output = "";
  for (const stream of [demo.stdout, demo.stderr]) stream.on("data", (chunk) => (output += chunk));
  const links = () => output.match(/http:\S+\/signin#\w+(?=\n)/g) ?? [];
  await eventually(() => expect(links().length > 0 || demo.exitCode !== null).toBe(true));
  expect(output).toContain("Open the board");
  demo.stdin.write("\n");
  await eventually(() => expect(links()).toHaveLength(2));

  const browser = browserOf({ server: { url: new URL(links()[1]).origin } });
  await browser.signIn(links()[1]);
  expect(await browser.session()).toMatchObject({ demo: true, repos: ["acme/blog", "acme/docs"] });
  const get = async (path) => (await browser.send(`/api/v1${path}`)).json();
  const { cards } = await get("/cards");
  expect(cards).toHaveLength(19);
  const { plan } = await get(`/cards/${cards.find(({ kind }) => kind === "plan").id}`);
  expect(plan.steps.map(({ lane }) => lane)).toEqual(["acceptance", "acceptance", "acceptance", "todo"]);
  expect(plan.steps.filter(({ issue_url }) => issue_url)).toHaveLength(4);
  expect(await get(`/cards/${plan.steps[1].card}`)).toMatchObject({ stacked_on: plan.steps[0].card });
  expect(new Set(cards.map(({ lane }) => lane))).toEqual(
    new Set(["done", "acceptance", "triage", "ready", "blocked", "review", "todo", "scheduled"]),
  );
  const events = (await Promise.all(cards.map(({ id }) => get(`/cards/${id}`)))).flatMap((card) => card.events);
  const times = events.map(({ at }) => Date.parse(at));
  expect(Math.max(...times) - Math.min(...times)).toBeGreaterThan(4 * DAY);
  expect(events.map(describeEvent).filter((told) => /undefined|null|\[object/.test(told))).toEqual([]);

  const inLane = (wanted) => cards.find(({ lane }) => lane === wanted).id;
  const comment = async (card, body) =>
    (await browser.post("/api/v1/demo/comment", { card, body, idempotency_key: `for-${card}` })).status;
  const body = "Why <b>this</b>? $& `x`\n<<<<<<< ours\n=======\n>>>>>>> theirs";
  const unposted = cards.find(({ lane, issue }) => lane === "todo" && issue === null).id;
  const refused = [comment(inLane("done"), body), comment(unposted, body), comment(inLane("acceptance"), " ")];
  expect(await Promise.all(refused)).toEqual([409, 409, 400]);
  for (const id of [inLane("acceptance"), inLane("blocked")]) {
    const before = await get(`/cards/${id}`);
    expect([await comment(id, body), await comment(id, body)]).toEqual([201, 201]);
    await eventually(async () => {
      const { lane, feedback, runs } = await get(`/cards/${id}`);
      expect([lane, runs.length - before.runs.length]).toEqual(["acceptance", 2]);
      expect(feedback).toHaveLength(before.feedback.length + 1);
      expect(feedback.at(-1)).toMatchObject({ author: "maintainer", kind: "comment", outcome: "answered" });
    });
    const { pull_request } = await get(`/cards/${id}`);
    expect((await fetch(pull_request.url)).headers.get("content-type")).toContain("text/html");
  }

  demo.kill("SIGINT");
  expect(await demo).toMatchObject({ exitCode: 0, stderr: "" });
  expect(readdirSync(temp)).toEqual([]);
});
