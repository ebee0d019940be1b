import { describe, expect, test } from "vitest";
import { AGENTS } from "../../../src/core/model/settings.js";
import { priceOf } from "../../../src/runner/agent/prices.js";
import { NO_FIGURES } from "../../../src/runner/agent/usage.js";
import { PRESETS } from "../../../src/runner/presets/index.js";
import { openBench, put } from "./bench.js";
import { SHAPES } from "./shapes.js";

const { claude, codex, gemini, opencode } = SHAPES;
const MILLION = 1_000_000;
const about = (usd) => ({ costUsd: expect.closeTo(usd, 6), isCostEstimated: true });
const codexTurn = (usage) => ({ events: [...codex.start("first"), { type: "turn.completed", usage }] });
const LATE = { kind: "timed_out", error: "Cut off." };

describe("tokens count as dollars", () => {
  test.each(AGENTS.filter((agent) => PRESETS[agent].usualModel))("the usual model of %s has a price", async (agent) => {
    expect(await priceOf({ ...NO_FIGURES, inputTokens: 1 }, PRESETS[agent].usualModel.name)).toBeGreaterThan(0);
  });

  test("cached ones cost less, and a resumed thread is charged only for what it has gained", async () => {
    const bench = openBench("codex");
    const first = await bench.run([codexTurn({ input_tokens: MILLION, output_tokens: 10_000 })], { model: "GPT-5" });
    expect(first.usage).toMatchObject(about(1.35));
    const total = { input_tokens: 2 * MILLION, cached_input_tokens: MILLION, output_tokens: 10_000 };
    expect((await bench.run([codexTurn(total)], { model: "gpt-5" })).usage).toMatchObject(about(0.125));
  });

  test.each([[["-m", "gpt-5"]], [["--search", "--model=gpt-5"]]])("a model in the args %j counts", async (args) => {
    const { usage } = await openBench("codex").run([codexTurn({ input_tokens: MILLION })], { args });
    expect(usage).toMatchObject(about(1.25));
  });

  test("a conversation that was kept with no count of its cached tokens is resumed", async () => {
    const bench = openBench("codex");
    const reported = { inputTokens: MILLION, outputTokens: 0, costUsd: null };
    put(`${bench.notes}/conversation.json`, { agent: "codex", id: "first", reported });
    const total = { input_tokens: 2 * MILLION, cached_input_tokens: 1.5 * MILLION, output_tokens: 0 };
    const { usage } = await bench.run([codexTurn(total)], { model: "gpt-5" });
    expect(usage).toMatchObject({ inputTokens: MILLION, ...about(0.125) });
  });

  test("each of gemini's models has its own price, at the rate for short requests, and thinking is output", async () => {
    const models = {
      "gemini-2.5-pro": { input_tokens: MILLION, output_tokens: 0, total_tokens: 1.1 * MILLION },
      "gemini-2.5-flash": { input_tokens: MILLION, output_tokens: 0, total_tokens: MILLION },
    };
    const events = [...gemini.start("first"), { type: "result", status: "success", stats: { models } }];
    const { usage } = await openBench("gemini").run([{ events }], { model: "auto" });
    expect(usage).toEqual({ inputTokens: 2 * MILLION, outputTokens: 100_000, ...about(1.25 + 1 + 0.3) });
  });

  test("opencode's 0 is estimated where the model has a price, and its own figure stands", async () => {
    const step = (cost) => ({ type: "step_finish", part: { tokens: { input: MILLION, output: 0 }, cost } });
    const costOf = async (cost, model) =>
      (await openBench("opencode").run([{ events: [...opencode.start("first"), step(cost)] }], { model })).usage;
    expect(await costOf(0, "company/gpt-5")).toMatchObject(about(1.25));
    expect(await costOf(0, "ollama/home-made")).toEqual({ inputTokens: MILLION, outputTokens: 0, costUsd: 0 });
    expect(await costOf(9, "openai/gpt-5")).toEqual({ inputTokens: MILLION, outputTokens: 0, costUsd: 9 });
  });

  test("a claude that is killed is charged for the answers that it printed", async () => {
    const says = (id) => ({
      type: "assistant",
      message: { id, model: "claude-haiku-4-5", usage: { input_tokens: MILLION } },
    });
    const events = [...claude.start("first"), says("a"), says("b"), says("a")];
    expect((await openBench("claude").run([{ events }], { cutOff: LATE })).usage).toMatchObject(about(2));
  });

  test("a record that has become a link is not read", async () => {
    const bench = openBench("codex");
    const entry = {
      type: "token_usage_record",
      payload: { model: "gpt-5", usage: { input_tokens: MILLION } },
    };
    const record = put(`${bench.root}/elsewhere/rollout-first.jsonl`, entry);
    const run = (shell) => bench.run([{ events: codex.start("first"), shell }], { cutOff: LATE, role: "reviewer" });
    expect((await run(`ln -s ${bench.root}/elsewhere ~/.codex/sessions`)).usage).toBeUndefined();
    const copied = await run(`rm ~/.codex/sessions; mkdir ~/.codex/sessions; cp ${record} ~/.codex/sessions`);
    expect(copied.usage).toMatchObject(about(1.25));
  });
});

describe("claude's budget", () => {
  const stopped = { type: "result", subtype: "error_max_budget_usd", is_error: true, total_cost_usd: 4.9 };
  const stops = { events: [...claude.start("first"), ...claude.tool("Built."), stopped], exit: 1 };
  const told = ({ args }) => args[args.lastIndexOf("--max-budget-usd") + 1];

  test("it is told what is left, and a stop there keeps its conversation", async () => {
    const bench = openBench("claude");
    const { starts, failure, usage } = await bench.run([stops], { budgetUsd: 4.75 });
    expect([told(starts[0]), failure.kind, usage.costUsd]).toEqual(["4.75", "over_budget", 4.9]);
    const next = await bench.run([{}]);
    expect(next.starts[0].args).toContain("--resume");
    expect(next.starts[0].args).not.toContain("--max-budget-usd");
  });

  test("the lower of the board's and the profile's own counts", async () => {
    const under = (...args) => openBench("claude").run([stops], { budgetUsd: 5, args });
    const higher = await under("--max-budget-usd=50");
    expect([told(higher.starts[0]), higher.failure.kind]).toEqual(["5", "over_budget"]);
    const lower = await under("--max-budget-usd", "2");
    expect([told(lower.starts[0]), lower.failure.kind]).toEqual(["2", "refused"]);
  });
});
