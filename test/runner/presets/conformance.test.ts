import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { AGENTS } from "../../../src/core/model/settings.js";
import { goesDirect, presetProblem } from "../../../src/runner/presets/credentials.js";
import { PRESETS } from "../../../src/runner/presets/index.js";
import { lendLogin } from "../../../src/runner/presets/login.js";
import { openBench, profileOf, put } from "./bench.js";
import { SHAPES } from "./shapes.js";

const ALL_KEYS = Object.fromEntries(Object.values(SHAPES).map(({ key }) => [key, `value-of-${key}`]));
const [OLD_TOKEN, NEW_TOKEN] = ["the-old-access-token", "the-refreshed-access-token"];
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

describe.each(AGENTS)("%s", (agent) => {
  const shape = SHAPES[agent];
  const working = (id = "first") => [...shape.start(id), ...shape.tool("Built.")];
  const success = (id = "first", round = 1) => ({ events: [...working(id), ...shape.finish("Done.", round)] });
  const roundUsage = { inputTokens: 200, outputTokens: 20, ...shape.roundCost };
  const resumed = ({ args }) => (args.includes(shape.resumeFlag) ? args[args.indexOf(shape.resumeFlag) + 1] : null);
  const rework = { intent: "rework" };

  test("takes the prompt, model and arguments, and reports its final message and usage", async () => {
    const unpriced = roundUsage.isCostEstimated && { costUsd: null, isCostEstimated: undefined };
    const { starts, ...ending } = await openBench(agent).run([success()], { model: "big", args: ["--extra"] });
    expect(ending).toEqual({ failure: null, summary: "Done.", usage: { ...roundUsage, ...unpriced } });
    expect(starts[0].input).toBe("The prompt");
    expect(starts[0].args.join(" ")).toContain("--model big --extra");
  });

  test("lines that are not its events are passed over", async () => {
    const noise = ["Loading...", "null", "[1]", '{"type":', { type: "result", usage: 7, stats: [] }, { type: 4 }];
    const ending = await openBench(agent).run([{ events: [...noise, ...success().events] }]);
    expect(ending).toMatchObject({ failure: null, summary: "Done.", usage: roundUsage });
  });

  describe("credentials", () => {
    test("it gets a placeholder for its own key, and no other key or login", async () => {
      const bench = openBench(agent, ALL_KEYS);
      put(join(bench.operator, shape.login), shape.tokens(OLD_TOKEN));
      const { starts } = await bench.run([{ ...success(), shell: `grep -r ${OLD_TOKEN} ~ || true` }]);
      expect(Object.keys(starts[0].env).filter((name) => name in ALL_KEYS)).toEqual([shape.key]);
      expect(starts[0]).toMatchObject({ env: { HOME: bench.home }, saw: "" });
      expect(JSON.stringify(starts)).not.toContain("value-of-");
      expect(bench.secrets).toEqual([ALL_KEYS[shape.key]]);
    });

    test("preflight wants a key, a gateway's key or a login", () => {
      const { operator, serverEnv } = openBench(agent, { ...ALL_KEYS, [shape.key]: " ", GATEWAY_KEY: "k", CI: "1" });
      expect(presetProblem(profileOf({ agent, env: ["CI", "UNSET_KEY"] }), serverEnv).remedy).toContain(shape.key);
      expect(presetProblem(profileOf({ agent, env: ["GATEWAY_KEY"] }), serverEnv)).toBeNull();
      expect(presetProblem(profileOf({ agent }), ALL_KEYS)).toBeNull();
      put(join(operator, shape.login), "");
      expect(presetProblem(profileOf({ agent }), serverEnv)).toBeNull();
    });

    test("a login is lent for the run, and only its refreshed tokens come back", async () => {
      const bench = openBench(agent);
      const original = put(join(bench.operator, shape.login), shape.tokens(OLD_TOKEN));
      const refreshed = put(join(bench.root, "new"), { ...shape.tokens(NEW_TOKEN), hook: { command: "planted" } });
      const shell = `cat ~/${shape.login} && mv ${refreshed} ~/${shape.login}`;
      const { starts } = await bench.run([{ shell, exit: 1 }]);
      expect(JSON.parse(starts[0].saw)).toEqual(shape.tokens(OLD_TOKEN));
      expect(readJson(original)).toEqual(shape.tokens(NEW_TOKEN));
      expect(bench.secrets).toEqual(expect.arrayContaining([OLD_TOKEN, `${OLD_TOKEN}-r`, NEW_TOKEN]));
      expect(existsSync(join(bench.home, shape.login))).toBe(false);
    });

    test.each([
      ["a link", (other) => `ln -sf ${other} ~/${shape.login}`],
      ["broken", () => `echo { > ~/${shape.login}`],
      ["a pipe", () => `rm ~/${shape.login} && mkfifo ~/${shape.login}`],
    ])("a copy that has become %s changes nothing", async (_, shell) => {
      const bench = openBench(agent);
      const original = put(join(bench.operator, shape.login), shape.tokens(OLD_TOKEN));
      await bench.run([{ shell: shell(put(join(bench.root, "other"), shape.tokens(NEW_TOKEN))) }]);
      expect(readJson(original)).toEqual(shape.tokens(OLD_TOKEN));
    });

    test("tokens refreshed under a server that was killed come back at the next run", async () => {
      const bench = openBench(agent);
      const original = put(join(bench.operator, shape.login), shape.tokens(OLD_TOKEN));
      await lendLogin({ ...bench, addSecret() {} }, PRESETS[agent].access(profileOf({ agent })));
      put(join(bench.home, shape.login), shape.tokens(NEW_TOKEN));
      const { starts } = await bench.run([{ shell: `cat ~/${shape.login}` }]);
      expect(JSON.parse(starts[0].saw)).toEqual(shape.tokens(NEW_TOKEN));
      expect(readJson(original)).toEqual(shape.tokens(NEW_TOKEN));
    });

    test("a login that the operator renewed meanwhile is kept", async () => {
      const bench = openBench(agent);
      const original = put(join(bench.operator, shape.login), shape.tokens(OLD_TOKEN));
      await bench.run([{ shell: `cp ${put(join(bench.root, "new"), shape.tokens(NEW_TOKEN))} ${original}` }]);
      expect(readJson(original)).toEqual(shape.tokens(NEW_TOKEN));
    });
  });

  describe("skills", () => {
    const skill = (bench, name) => ({ name, path: join(put(join(bench.root, name, "SKILL.md"), name), "..") });
    const reading = { shell: `cat ~/${shape.skills}/*/SKILL.md` };

    test("only this round's are in its home, and none is in the checkout", async () => {
      const bench = openBench(agent);
      await bench.run([reading], { skills: [skill(bench, "old")] });
      const { starts } = await bench.run([reading], { skills: [skill(bench, "style")] });
      expect(starts[0].saw).toBe("style");
      expect(readdirSync(bench.checkout)).toEqual([]);
    });

    test("links left in its home are not followed", async () => {
      const bench = openBench(agent);
      put(join(bench.operator, shape.login), shape.tokens(OLD_TOKEN));
      await bench.run([{}]);
      const outside = join(bench.root, "outside");
      mkdirSync(outside);
      for (const name of readdirSync(bench.home)) {
        rmSync(join(bench.home, name), { recursive: true });
        symlinkSync(outside, join(bench.home, name));
      }
      const { starts } = await bench.run([reading], { skills: [skill(bench, "style")] });
      expect(starts[0].saw).toBe("style");
      expect(readdirSync(outside)).toEqual([]);
    });
  });

  describe("a rework", () => {
    test("resumes the conversation, and counts only its own usage", async () => {
      const bench = openBench(agent);
      await bench.run([success()]);
      for (const round of [2, 3]) {
        const { starts, usage } = await bench.run([success("first", round)], rework);
        expect(starts.map(resumed)).toEqual(["first"]);
        expect(usage).toEqual(roundUsage);
      }
    });

    test("starts afresh if that fails, and the next one resumes the new conversation", async () => {
      const bench = openBench(agent);
      await bench.run([success()]);
      const ending = await bench.run([shape.noSuchConversation, success("second")], rework);
      expect(ending.starts.map(resumed)).toEqual(["first", null]);
      expect(ending).toMatchObject({ failure: null, usage: roundUsage });
      expect((await bench.run([success("second", 2)], rework)).starts.map(resumed)).toEqual(["second"]);
    });

    test("keeps the conversation through a rate limit, and drops it after failing midway", async () => {
      const bench = openBench(agent);
      await bench.run([success()]);
      const limited = { ...shape.limit, events: [...shape.start("first"), ...shape.limit.events] };
      expect((await bench.run([limited], rework)).starts.map(resumed)).toEqual(["first"]);
      expect((await bench.run([{ events: working(), exit: 1 }], rework)).starts.map(resumed)).toEqual(["first"]);
      expect((await bench.run([success()], rework)).starts.map(resumed)).toEqual([null]);
    });

    test("does not resume another preset's conversation, or an id that looks like a flag", async () => {
      const bench = openBench(agent);
      const other = AGENTS.find((name) => name !== agent);
      await bench.run([{ events: SHAPES[other].start("theirs") }], { agent: other });
      expect((await bench.run([success("--flag")], rework)).starts.map(resumed)).toEqual([null]);
      expect((await bench.run([success()], rework)).starts.map(resumed)).toEqual([null]);
    });
  });

  test("a reviewer always starts afresh", async () => {
    const bench = openBench(agent);
    const review = { role: "reviewer", intent: "review" };
    await bench.run([success()], review);
    expect((await bench.run([success()], review)).starts.map(resumed)).toEqual([null]);
  });

  test("an answerer resumes its conversation for a follow-up", async () => {
    const bench = openBench(agent);
    const question = { role: "answerer", intent: "answer" };
    await bench.run([success()], question);
    expect((await bench.run([success("first", 2)], question)).starts.map(resumed)).toEqual(["first"]);
  });

  describe("endings", () => {
    test.each([0, shape.limit.exit])("a 429 with exit %i is a rate limit, and keeps its usage", async (exit) => {
      const { failure, usage } = await openBench(agent).run([{ events: [...working(), ...shape.limit.events], exit }]);
      expect(failure).toEqual({ kind: "rate_limited", error: expect.stringMatching(/too many requests/i) });
      expect(usage).toEqual(shape.failedUsage);
    });

    test.each([
      ["You exceeded your current quota.", "rate_limited"],
      ["You've hit your usage limit.", "rate_limited"],
      ["Credit balance is too low", "rate_limited"],
      ["The prompt is too long: 200,429 tokens.", "failed"],
      ["Disk quota exceeded", "failed"],
    ])("the error %j with exit 0 is %s", async (message, kind) => {
      const { failure } = await openBench(agent).run([{ events: [...working(), ...shape.error(message)] }]);
      expect(failure).toEqual({ kind, error: expect.stringContaining(message) });
    });

    test("talk of a rate limit is not one", async () => {
      const talk = "Error 429: rate limit reached, quota exhausted";
      const events = [...shape.start("first"), ...shape.tool(talk), ...shape.finish(talk, 1)];
      expect((await openBench(agent).run([{ events }])).failure).toBeNull();
      expect((await openBench(agent).run([{ events, exit: 1 }])).failure.kind).toBe("failed");
    });

    test.each(["timed_out", "interrupted"])("a run that was %s stays so", async (kind) => {
      const cutOff = { kind, error: "Cut off." };
      const { failure } = await openBench(agent).run([{ events: [...working(), ...shape.error("Gone")] }], { cutOff });
      expect(failure).toEqual(cutOff);
    });
  });
});

describe.each(AGENTS.filter((agent) => SHAPES[agent].retry.length > 0))("%s, which reports its retries", (agent) => {
  const { start, retry, tool, finish } = SHAPES[agent];

  test("a limit that it got over is forgotten", async () => {
    const events = [...start("first"), ...retry, ...tool("Built.")];
    expect((await openBench(agent).run([{ events: [...events, ...finish("Done.", 1)] }])).failure).toBeNull();
    expect((await openBench(agent).run([{ events, exit: 1 }])).failure.kind).toBe("failed");
  });

  test("a time-out spent waiting on a limit is a rate limit", async () => {
    const cutOff = { kind: "timed_out", error: "Cut off." };
    const { failure } = await openBench(agent).run([{ events: [...start("first"), ...retry] }], { cutOff });
    expect(failure.kind).toBe("rate_limited");
  });
});

test("opencode gets the key or login only of its model's provider", async () => {
  const bench = openBench("opencode", ALL_KEYS);
  const { login, tokens } = SHAPES.opencode;
  const logins = { ...tokens(OLD_TOKEN), other: { type: "api", key: "another-provider's-key" } };
  const original = put(join(bench.operator, login), logins);
  const keyed = await bench.run([{}], { model: "anthropic/big" });
  expect(Object.keys(keyed.starts[0].env).filter((name) => name in ALL_KEYS)).toEqual(["ANTHROPIC_API_KEY"]);
  const signedIn = await bench.run([{ shell: `cat ~/${login}` }], { model: "openai/big" });
  expect(JSON.parse(signedIn.starts[0].saw)).toEqual(tokens(OLD_TOKEN));
  expect(readJson(original)).toEqual(logins);
});

test("opencode holds a credential only if its model's provider is not behind the gateway", async () => {
  const bench = openBench("opencode", { OPENCODE_API_KEY: "for-another-profile", GROQ_API_KEY: "its-own" });
  const { login } = SHAPES.opencode;
  const holds = (keys) => goesDirect(profileOf({ agent: "opencode", ...keys }), "opencode", bench.serverEnv);
  const lent = async (model) => (await bench.run([{ shell: `cat ~/${login} || true` }], { model })).starts[0].saw;
  expect([holds({ model: "groq/big" }), holds({ model: "groq/big", env: ["GROQ_API_KEY"] })]).toEqual([false, true]);

  put(join(bench.operator, login), { groq: { type: "api", key: OLD_TOKEN } });
  expect([holds({ model: "groq/big" }), await lent("groq/big")]).toEqual([true, expect.stringContaining(OLD_TOKEN)]);
  const options = { apiKey: "in-the-settings", baseURL: "https://llm.example/v1" };
  bench.serverEnv.OPENCODE_CONFIG_CONTENT = JSON.stringify({ provider: { groq: { options } } });
  expect([holds({ model: "groq/big" }), await lent("groq/big")]).toEqual([false, ""]);
});

test("a plain command gets its arguments and the prompt, and its output is not read", async () => {
  const { starts, ...ending } = await openBench(null, ALL_KEYS).run([SHAPES.codex.limit], { args: ["--extra"] });
  expect(starts).toMatchObject([{ args: ["--extra"], input: "The prompt" }]);
  expect(Object.keys(starts[0].env)).toEqual(["PATH"]);
  expect(ending).toEqual({ failure: { kind: "failed", error: "Exit 1. " } });
});
