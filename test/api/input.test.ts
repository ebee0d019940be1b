import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LANES } from "../../src/core/model/card.js";
import { openApi } from "./world.js";

const { paths } = JSON.parse(readFileSync("docs/openapi.json", "utf8"));
/** A browser's side of the server has these. */
const ELSEWHERE = /\/(events|signin)$/;

const calls = Object.entries(paths)
  .filter(([path]) => path.startsWith("/api/v1/") && !ELSEWHERE.test(path))
  .flatMap(([path, item]) =>
    Object.entries(item).map(([method, { parameters = [], requestBody }]) => {
      const { properties = {}, required = [] } = requestBody?.content["application/json"].schema ?? {};
      const query = parameters.filter((each) => each.in === "query").map(({ name }) => name);
      return { method, path: path.slice("/api/v1".length), names: [...query, ...Object.keys(properties)], required };
    }),
  )
  .concat(
    { method: "get", path: "/board", names: ["repo", "profile", "q", "ready"], required: [] },
    { method: "get", path: "/board/plots", names: ["days"], required: [] },
    { method: "get", path: "/board/cards/{id}", names: [], required: [] },
  );

const notText = (name) => ({ status: 400, body: { detail: expect.stringMatching(`^${name} holds a NUL or a lone`) } });

test.each([
  ["\ud800", "%ED%A0%80"],
  ["a\udfffb", "a%ed%bf%bfb"],
  ["\udc00\ud800", "%ED%B0%80%ED%A0%80"],
  ["a\0", "a%00"],
])("%j is refused by name in every field, query and path", async (text, encoded) => {
  const { get, post, add, board } = openApi();
  const before = board.getCard(add());
  for (const { method, path, names } of calls) {
    const call = method === "get" ? get : post;
    const at = path.replace("{id}", "1");
    if (at !== path) expect(await call(path.replace("{id}", encoded)), path).toMatchObject(notText("id"));
    for (const name of names) {
      const answer = method === "get" ? await get(`${at}?${name}=${encoded}`) : await post(at, { [name]: text });
      expect(answer, path).toMatchObject(notText(name));
    }
  }
  expect(await post("/cards", { title: "Greet", skills: ["lint", text] })).toMatchObject(notText("skills"));
  expect([board.listCards().cards.length, board.getCard(1)]).toEqual([1, before]);
});

test("whole characters, and text that only spells a bad one, are taken", async () => {
  const { get, post } = openApi();
  const title = "😀 \\ud800 %00 %ED%A0%80 한";
  expect((await post("/cards", { title, workspace: "scratch" })).body.title).toBe(title);
  expect(JSON.stringify((await get(`/board?q=${encodeURIComponent(title)}`)).body)).toContain(JSON.stringify(title));
});

test("a body that nests very deep is a 400", async () => {
  const nested = `${"[".repeat(200_000)}${"]".repeat(200_000)}`;
  const { post } = openApi();
  for (const body of [nested, `{"title":${nested}}`]) expect((await post("/cards", body)).status).toBe(400);
});

test("no body or query gives a 5xx", async () => {
  const { send, add, logged } = openApi();
  for (const title of ["Greet", "Wave", "Bow"]) add({ title });
  const plausible = fc.constantFrom(
    ...[...LANES, "writer", "@octocat", "reviewer", "scratch", "worktree", "acme/widgets", "/", "always", "inbox-1"],
    ...["K2", "1", "999999999999999", "9999-12-31T23:59:59-23:59", "0000-01-01T00:00Z", "__proto__", "%", "\ud800"],
  );
  const text = fc.oneof(plausible, fc.string({ unit: "binary" }), fc.string());
  const value = fc.oneof({ arbitrary: text, weight: 4 }, fc.array(text), fc.maxSafeInteger(), fc.jsonValue());
  const request = fc.constantFrom(...calls).chain(({ method, path, names, required }) => {
    const given = fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: required });
    const one = fc.dictionary(fc.constantFrom("other", ...names), value, { maxKeys: 2 });
    const least = Object.fromEntries(required.map((name) => [name, "Greet"]));
    const filled = one.map((few) => ({
      ...least,
      ...(names.includes("workspace") && { workspace: "scratch" }),
      ...few,
    }));
    return fc.record({
      method: fc.constant(method),
      path: fc.constantFrom("1", "K2", "3", "0", "%").map((id) => path.replace("{id}", id)),
      given: fc.oneof(given, filled),
      raw: fc.oneof({ arbitrary: fc.constant(null), weight: 6 }, fc.json(), fc.string()),
    });
  });
  const statuses = new Set();
  const property = fc.asyncProperty(request, async ({ method, path, given, raw }) => {
    const pairs = Object.entries(given).map(([name, each]) => [
      name,
      typeof each === "string" ? each : JSON.stringify(each),
    ]);
    const { status } = await (method === "get"
      ? send(`${path}?${raw ?? new URLSearchParams(pairs)}`)
      : send(path, { method, body: raw ?? JSON.stringify(given) }));
    statuses.add(status);
    expect(logged).toEqual([]);
    expect(status).toBeLessThan(500);
  });
  await fc.assert(property, { seed: 13, numRuns: 1500 });
  expect([...statuses].sort()).toEqual([200, 201, 400, 404, 409]);
});
