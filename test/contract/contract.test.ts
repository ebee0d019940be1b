import { execa } from "execa";
import { expect, test } from "vitest";
import { breachesIn } from "./judge.js";
import { shapeOf } from "./shape.js";

const ROOT = "/repos/acme/widgets";
const THREAD = "mutation ($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id isResolved } } }";

const request = (method, path, rest = {}) => ({ kind: "request", file: "x", method, path, query: [], ...rest });
const answer = (method, path, status, body) => ({ kind: "answer", file: "x", method, path, status, body });
const asking = (query, variables) => request("POST", "/graphql", { body: { query, variables } });
const resolving = (thread) => ({
  ...answer("POST", "/graphql", 200, { data: { resolveReviewThread: { thread } } }),
  operation: { query: THREAD, variables: { id: "T" } },
});

test("what GitHub describes is no breach", () => {
  const examples = [
    request("GET", `${ROOT}/issues/comments`, { query: [["per_page", "100"]] }),
    request("DELETE", `${ROOT}/git/refs/heads/a/b`),
    request("POST", `${ROOT}/pulls`, { body: { title: "T", head: "a", base: "b" } }),
    answer("GET", `${ROOT}/issues/1`, 200, { number: 1, body: null }),
    asking(THREAD, { id: "T" }),
    resolving({ id: "T", isResolved: true }),
  ];
  expect(breachesIn(examples)).toEqual([]);
});

test.each([
  ["no such route", request("GET", `${ROOT}/isues`)],
  ["no such route", request("PUT", `${ROOT}/issues`)],
  ["issue_number must be integer", request("GET", `${ROOT}/issues/undefined`)],
  ["no parameter lables", request("GET", `${ROOT}/issues`, { query: [["lables", "a"]] })],
  ["state must be equal to one of", request("GET", `${ROOT}/issues`, { query: [["state", "merged"]] })],
  ["the body is missing", request("POST", `${ROOT}/pulls`)],
  ["required property 'base'", request("POST", `${ROOT}/pulls`, { body: { head: "a" } })],
  ["additional properties drat", request("POST", `${ROOT}/pulls`, { body: { head: "a", base: "b", drat: true } })],
  ["/number must be integer", answer("GET", `${ROOT}/issues/1`, 200, { number: "1" })],
  ["additional properties merged", answer("GET", `${ROOT}/pulls`, 200, [{ merged: true }])],
  ["never answers 200", answer("POST", `${ROOT}/pulls`, 200, {})],
  ["has no entry", answer("GET", `${ROOT}/tags`, 500, { message: "GET /tags has no entry" })],
  ['Cannot query field "nick"', asking("{ viewer { nick } }")],
  ['"$id" of required type', asking(THREAD, {})],
  ["Syntax Error", asking("{ viewer {")],
  ["isResolved is missing", resolving({ id: "T" })],
])("a breach is found: %s", (words, example) => {
  expect(breachesIn([example])).toEqual([expect.stringContaining(words)]);
});

test("examples are told apart by what a schema could refuse, and not by ids or prose", () => {
  const shape = (number, body) => shapeOf(request("PATCH", `${ROOT}/pulls/${number}`, { body }));
  expect(shape(1, { body: "One", state: "open" })).toBe(shape(22, { body: "Two", state: "open" }));
  const others = [{ state: "open" }, { state: "merged" }, { state: null }, { stat: "open" }];
  expect(new Set(others.map((body) => shape(1, body))).size).toBe(others.length);
});

test("a wrong request fails a run whose tests all pass", async () => {
  const args = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/contract/planted/vitest.config.ts"];
  const { exitCode, all } = await execa(process.execPath, args, { all: true, reject: false, env: { NO_COLOR: "1" } });
  expect(all).toMatch(/Tests +1 passed/);
  expect(all).toContain("request of GET /repos/{owner}/{repo}/issues: there is no parameter lables");
  expect(exitCode).toBe(1);
});
