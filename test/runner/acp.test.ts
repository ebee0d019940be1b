import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { addEntry } from "../../src/core/text/transcript.js";
import { localHost } from "../../src/dispatch/host.js";
import { RunRecord } from "../../src/runner/stage/record.js";
import { readTranscript } from "../../src/server/log-reader.js";
import { MINUTE, skippingClock } from "../support/clock.js";
import { needs } from "../support/needs.js";
import { world } from "./world.js";

const AGENT = fileURLToPath(new URL("acp-agent.mjs", import.meta.url));
const KEY = 'made/up "kéy" & more';
const until = (check) => vi.waitFor(check, { timeout: 20_000 });
const scripted = (how = {}) => [process.execPath, AGENT, JSON.stringify(how)];

function acpWorld({ profile, ...options } = {}) {
  const w = world({ ...options, profile: { agent: "acp", env: ["MODEL_KEY"], ...profile } });
  const heard = () =>
    readFileSync(join(w.root, "heard"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  async function transcript(run) {
    const entries = [];
    for (const entry of (await readTranscript(w.home, { run, from: 0, live: false })).entries) addEntry(entries, entry);
    return entries;
  }
  const play = (how, job) => w.run("", { command: scripted(how), prompt: () => "The prompt", ...job });
  return { ...w, play, heard, transcript, methods: () => heard().map(({ method }) => method) };
}

test("a turn gives work, a summary, usage and a transcript, and the agent's words reach no console", {
  tags: "main",
}, async () => {
  const printed = vi.spyOn(console, "error");
  const w = acpWorld();
  const outcome = await w.play();
  expect(outcome).toMatchObject({
    kind: "finished",
    result: { summary: "Wrote it." },
    usage: { inputTokens: 100, outputTokens: 10, costUsd: 0.25 },
  });
  await w.push(outcome.work);
  expect(w.files()).toContain("b");
  expect(w.heard().at(-1).params.prompt).toEqual([{ type: "text", text: "The prompt" }]);
  expect(await w.transcript(1)).toMatchObject([
    { todos: [{ text: "Write b", state: "in_progress" }] },
    { action: "edit", title: "b", state: "done", patch: "--- a/b\n+++ b/b\n@@ -0,0 +1,1 @@\n+written\n" },
    { kind: "message", text: "Wrote it." },
  ]);
  expect(printed).not.toHaveBeenCalled();
});

needs("bwrap")("it runs confined", async () => {
  const w = acpWorld({ profile: { sandbox: "auto", reads: [AGENT] } });
  expect(await w.play()).toMatchObject({ kind: "finished", result: { summary: "Wrote it." } });
  expect(readFileSync(join(w.home, "cards/1/author.home/heard"), "utf8")).toContain("session/prompt");
});

test.each([
  [{ loadSession: true }, "session/load"],
  [{ loadSession: true, sessionCapabilities: { resume: {} } }, "session/resume"],
  [{}, "session/new"],
])("an agent that offers %j is given %s for its next run", async (capabilities, method) => {
  const w = acpWorld();
  await w.play({ capabilities });
  const { usage } = await w.play({ capabilities });
  const [, opening, prompt] = w.heard().slice(3);
  expect(opening.method).toBe(method);
  expect(prompt.params.prompt[0].text.startsWith("This is a new run.")).toBe(method !== "session/new");
  expect(usage).toEqual({ inputTokens: 100, outputTokens: 10, costUsd: 0.25 });
  expect(w.log()).not.toContain("From the last run.");
});

test.each([
  { models: { currentModelId: "gpt-5" } },
  {
    configOptions: [
      { category: "mode", currentValue: "build" },
      { category: "model", currentValue: "openai/gpt-5" },
    ],
  },
])("an agent that reports no dollars is charged for its tokens, if it names its model as %j", async (session) => {
  const { usage } = await acpWorld().play({ session });
  expect(usage).toMatchObject({ costUsd: expect.closeTo(0.00018, 8), isCostEstimated: true });
});

test("a session that cannot be loaded is replaced in the same run, and another program's is not tried", async () => {
  const w = acpWorld();
  const how = { capabilities: { loadSession: true } };
  await w.play(how);
  writeFileSync(join(w.root, "forget"), "");
  expect(await w.play(how)).toMatchObject({ kind: "finished" });
  await w.play({ ...how, says: ["Another."] });
  const openings = w.methods().filter((method) => /new|load/.test(method));
  expect(openings).toEqual(["session/new", "session/load", "session/new", "session/new"]);
});

test.each(["wait", "hang"])("a stopped run is cancelled first, and ends though the agent may %s", async (finish) => {
  const w = acpWorld();
  const stop = new AbortController();
  const running = w.play({ finish }, { signal: stop.signal });
  await until(() => expect(w.log()).toContain("it."));
  stop.abort();
  expect(await running).toMatchObject({ kind: "interrupted", work: { commit: expect.any(String) } });
  expect(w.methods().at(-1)).toBe("session/cancel");
  expect(w.log().includes('"stopReason":"cancelled"')).toBe(finish === "wait");
});

test("an exit with 0 that no server saw is not taken for a finished turn", async () => {
  const record = new RunRecord(join(world().root, "run"));
  await record.begin();
  record.write("status", 0);
  expect(await record.agentEnding({ agent: null })).toEqual({ failure: null });
  expect(await record.agentEnding({ agent: "acp" })).toBeNull();
});

test.each([
  [{ finish: "exit" }, "failed", /left before its turn had ended/],
  [{ stopReason: "refusal" }, "failed", /refused to go on/],
  [{ version: 9 }, "failed", /version 9 of ACP/],
  [{ keyed: true }, "failed", /Authentication required.*profile's `env`/],
  [{ error: { code: -32603, message: "Internal error", data: { details: "disk" } } }, "failed", /Internal error: disk/],
  [{ error: { code: 429, message: "Slow down" } }, "rate_limited", /Slow down/],
])("an agent that does %j has its run %s", async (how, kind, error) => {
  expect(await acpWorld().play(how)).toMatchObject({ kind, error: expect.stringMatching(error) });
});

test.each([
  ["echo Usage: agent FILE >&2; exit 2", /ended without an answer.*lack a flag.*code 2:\nUsage/s],
  ["echo Hello", /ended without an answer/],
  ["cat", /it answered .*Method not found/],
])("`%s` is said not to speak ACP", async (script, why) => {
  const { kind, error } = await acpWorld().run(script);
  expect([kind, error]).toEqual(["failed", expect.stringMatching(why)]);
  expect(error).toMatch(/^The program does not seem to speak the Agent Client Protocol/);
});

test("a program that waits for the end of its input does not use up the time-out", async () => {
  const clock = skippingClock();
  const w = acpWorld({ clock, profile: { timeout: 30 * MINUTE } });
  const running = w.run("echo reading >&2; cat > /dev/null");
  await until(() => expect(w.log()).toContain("reading"));
  clock.skip(2 * MINUTE);
  expect(await running).toMatchObject({ kind: "failed", error: expect.stringContaining("no answer in 120 s") });
});

test("it signs in by its key, which is redacted even when it is said a character at a time", async () => {
  const w = acpWorld({ variables: { MODEL_KEY: KEY } });
  const { result } = await w.play({ keyed: true, says: [...`It is ${KEY}, a big`] });
  expect(w.heard().flatMap(({ params }) => params.methodId ?? [])).toEqual(["api-key"]);
  expect(result.summary).toBe("It is [redacted], a big");
  expect((await w.transcript(1)).at(-1).text).toBe("It is [redacted], a big");
});

test("a profile that needs a key counts as holding a credential, which bars it from a fork's review", () => {
  const { holdsCredential } = localHost(undefined, { MODEL_KEY: KEY, MODEL: "small" });
  expect([["MODEL_KEY"], ["MODEL"]].map((env) => holdsCredential({ agent: "acp", env }))).toEqual([true, false]);
});

test("it gets the profile's MCP servers, and one by url only if it takes such", async () => {
  const mcp_servers = { near: { command: ["sh", "serve"] }, far: { url: "http://127.0.0.1:1/mcp" } };
  const w = acpWorld({ variables: { MODEL_KEY: KEY }, profile: { mcp_servers } });
  expect((await w.play()).error).toContain('takes no MCP server by url. Give "far" a command');
  await w.play({ capabilities: { mcpCapabilities: { http: true } } });
  expect(w.heard().at(-2).params.mcpServers).toEqual([
    {
      name: "near",
      command: expect.stringMatching(/^\/.*\/sh$/),
      args: ["serve"],
      env: [{ name: "MODEL_KEY", value: KEY }],
    },
    { name: "far", type: "http", url: mcp_servers.far.url, headers: [] },
  ]);
});
