import { readdirSync, readFileSync } from "node:fs";
import { NoOperationTraceWriter, parseWorkflow } from "@actions/workflow-parser";
import { parseAction } from "@actions/workflow-parser/actions/action-parser";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const EXAMPLES = readdirSync(new URL("../../examples/workflows", import.meta.url));
const INPUTS = Object.keys(parse(read("action.yml")).inputs);

/** What GitHub's own parser finds wrong. */
function mistakesIn(content, parser = parseWorkflow) {
  const { context } = parser({ name: "file.yml", content }, new NoOperationTraceWriter());
  return context.errors.getErrors().map(({ message }) => message);
}

const stepsOf = (content) => Object.values(parse(content).jobs).flatMap(({ steps }) => steps);

/** An expression is pasted into a script before the shell reads it. */
const pastedScripts = (content) =>
  stepsOf(content)
    .flatMap((step) => [step.run, step.with?.script])
    .filter((script) => script?.includes("${{"));

describe.each(EXAMPLES)("%s", (name) => {
  const content = read(`examples/workflows/${name}`);

  test("is a valid workflow, which puts no event text into a shell", () => {
    expect(mistakesIn(content)).toEqual([]);
    expect(pastedScripts(content)).toEqual([]);
  });

  test("gives the action inputs that it has, in a job that may sign in and runs nothing else", () => {
    const isOurs = ({ uses }) => /\/kanbounce@/.test(uses ?? "");
    for (const { steps, permissions } of Object.values(parse(content).jobs).filter((job) => job.steps.some(isOurs))) {
      expect(permissions["id-token"]).toBe("write");
      expect(steps.every(isOurs)).toBe(true);
      expect(INPUTS).toEqual(expect.arrayContaining(steps.flatMap((step) => Object.keys(step.with))));
    }
  });
});

test("action.yml is a valid action", () => {
  expect(mistakesIn(read("action.yml"), parseAction)).toEqual([]);
  expect(mistakesIn(read("action.yml").replace("toJSON(matrix)", "toJSON(secrets)"), parseAction)).not.toEqual([]);
});

test("these checks fail on a broken workflow", () => {
  const good = read("examples/workflows/preview.yml");
  for (const [from, to] of [
    ["runs-on:", "run-on:"],
    ["id-token: write", "id-token: yes"],
    ["vars.KANBOUNCE_URL", "var.KANBOUNCE_URL"],
  ]) {
    expect(mistakesIn(good.replace(from, to)), to).not.toEqual([]);
  }
  expect(pastedScripts(good.replace("$PR", () => `$\{{ github.event.client_payload.branch }}`))).toHaveLength(1);
});
